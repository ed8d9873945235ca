apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  application.instanceLabelKey: example.com/app

  # MetalLB is not set up on this cluster.
  resource.customizations: |
    networking.k8s.io/Ingress:
      health.lua: return { status = "Healthy", message = "no address needed" }
  admin.enabled: 'false'
