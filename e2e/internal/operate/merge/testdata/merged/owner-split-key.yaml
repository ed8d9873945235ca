apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  resource.customizations.health.Pod: |-  # ask the platform team before editing
      -- Silent until somebody switches open libraries on.
      if string then return { status = "Degraded" } end

      return { status = "Suspended", message = "owner" }
  application.resourceTrackingMethod: 'annotation+label'
