# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Pod with every worker label but `bridge.role` is no worker, and stays Progressing.
profile: extended
onlyFor: bridge
steps:
  - worker:
      metadata:
        labels: {bridge.role: null}
    state: ready
    health: Progressing
