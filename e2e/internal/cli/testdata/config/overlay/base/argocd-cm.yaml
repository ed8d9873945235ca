apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data:
  resource.customizations.health.Pod: |
    return {status = "Suspended", message = string.lower("MINE")}
