configMapGenerator:
- name: argocd-cm
  literals:
  - url=https://cd.example.test
  - |
    resource.customizations.health.Pod=-- The team's own.
    return {status = "Suspended"}
