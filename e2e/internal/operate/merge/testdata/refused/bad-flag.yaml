# error: useOpenLibs.example.com_Gadget: This makes Argo CD refuse every override
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: delivery
data:
  resource.customizations.useOpenLibs.example.com_Gadget: "on"
