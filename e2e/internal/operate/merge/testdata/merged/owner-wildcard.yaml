apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  resource.customizations: |
    # The flag of this entry does not reach the wildcard's script.
    Pod:
      health.lua.useOpenLibs: true
    "*":
      health.lua: |
        return { status = math and "Degraded" or "Suspended", message = "owner" }
