# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Pod with every worker label but `bridge.worker_id` is no worker, and stays Progressing.
profile: extended
onlyFor: bridge
steps:
  - worker:
      metadata:
        labels: {bridge.worker_id: null}
    state: ready
    health: Progressing
