# error: found neither
resources: [argocd-cm.yaml]
