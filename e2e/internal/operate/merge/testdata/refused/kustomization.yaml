# error: holds no kind, and nothing shows
resources: [argocd-cm.yaml]
