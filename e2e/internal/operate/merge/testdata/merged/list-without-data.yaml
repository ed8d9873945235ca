apiVersion: v1
kind: ConfigMapList
items:
- metadata:
    name: argocd-cm
- metadata:
    name: argocd-cmd-params-cm
