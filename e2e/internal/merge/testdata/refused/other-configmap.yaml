# error: found neither
kind: ConfigMap
metadata: {name: argocd-cmd-params-cm}
