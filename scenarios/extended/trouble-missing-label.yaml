# yaml-language-server: $schema=../schema.json
claim: >-
  A ready worker with an empty `bridge.worker_id` is Progressing, and Healthy once the label has a value.
profile: extended
onlyFor: bridge
steps:
  - worker:
      metadata:
        labels: {bridge.worker_id: ""}
    state: ready
    health: Progressing
  - patch:
      metadata:
        labels: {bridge.worker_id: restored}
    state: ready
    health: Healthy
