resources: [argocd-cm.yaml]
