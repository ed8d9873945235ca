# error: under spec.extraConfig
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
  ownerReferences: [{kind: ArgoCD, name: delivery}]
