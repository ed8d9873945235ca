# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that is being deleted is Progressing, pending deletion, until its last session ends.
profile: extended
steps:
  - worker:
      spec: {terminationGracePeriodSeconds: 600}
    state: ready
    health: Healthy
  - do: open-session
  - do: delete
    state: deleting
    health: Progressing
    message: Pending deletion
  - do: end-session
    state: gone
