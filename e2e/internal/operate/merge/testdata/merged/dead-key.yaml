apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  application.resourceTrackingMethod: annotation
  resource.customizations.health.v1_Pod: return { status = "Missing" }
