apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: argocd}
spec:
  template:
    metadata: {name: "argocd-{{name}}"}
    spec:
      source:
        chart: argo-cd
        helm:
          parameters:
            - name: configs.cm.resource\.customizations\.health\.Pod
              value: return {status = "Suspended"}
