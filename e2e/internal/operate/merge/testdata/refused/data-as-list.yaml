# error: :7: data must be a mapping
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data: [a]
