---
# Access rules.
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-rbac-cm}
data: {policy.default: "role:readonly"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
---
apiVersion: v1
kind: Namespace
metadata: {name: delivery}
