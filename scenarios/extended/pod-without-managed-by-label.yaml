# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Pod with every worker label but `app.kubernetes.io/managed-by` is no worker, and stays
  Progressing.
profile: extended
onlyFor: bridge
steps:
  - worker:
      metadata:
        labels: {app.kubernetes.io/managed-by: null}
    state: ready
    health: Progressing
