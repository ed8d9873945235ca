# The benchmark's baseline: install.yaml with only the changes that a cluster without a registry needs.
resources:
  - install.yaml
patches:
  # There is no Dex image from source.
  - target:
      name: argocd-dex-.*
    patch: |
      {$patch: delete, kind: any, metadata: {name: any}}
  - target:
      kind: Deployment|StatefulSet
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/imagePullPolicy, value: IfNotPresent}
