# Over the release's own install.yaml. Nothing here changes how Argo CD judges health.
resources:
  - install.yaml
  - redis-secret.yaml
patches:
  # The suite uses no single sign-on, notifications or ApplicationSets.
  - target:
      name: argocd-(dex|notifications|applicationset)-.*|argocd-notifications
    patch: |
      {$patch: delete, kind: any, metadata: {name: any}}
  # The server watches ApplicationSets, so the type stays; its schema is three quarters of install.yaml.
  - target:
      name: applicationsets.argoproj.io
    patch: |
      - op: replace
        path: /spec/versions/0/schema/openAPIV3Schema
        value: {type: object, x-kubernetes-preserve-unknown-fields: true}
  # The images are already in the node.
  - target:
      kind: Deployment|StatefulSet
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: Never}
  - path: workloads.yaml
