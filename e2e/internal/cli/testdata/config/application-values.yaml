apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: argocd}
spec:
  sources:
    - chart: argo-cd
      helm:
        values: |
          # The team's own comment.
          configs:
            cm:
              resource.customizations.health.Pod: |
                return {status = "Suspended"}
