# error: keep one in the file
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
