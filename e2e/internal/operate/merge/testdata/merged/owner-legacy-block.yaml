apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  resource.customizations: |
    Pod:
      health.lua: |
        return { status = "Suspended", message = ("OWNER"):lower() }
      health.lua.useOpenLibs: true
