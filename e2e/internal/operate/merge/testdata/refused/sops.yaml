# error: encrypted with SOPS
configs: {}
sops: {version: 3.9.0}
