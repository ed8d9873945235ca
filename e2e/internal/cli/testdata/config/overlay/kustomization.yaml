resources: [base, "https://git.example.test/argo-cd/manifests"]
patches:
  - target: {kind: ConfigMap, name: argocd-cm}
    patch: |-
      - op: add
        path: /data/resource.customizations.useOpenLibs.Pod
        value: "true"
