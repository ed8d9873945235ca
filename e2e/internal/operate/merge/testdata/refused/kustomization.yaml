# error: holds no kind, and neither
resources: [argocd-cm.yaml]
