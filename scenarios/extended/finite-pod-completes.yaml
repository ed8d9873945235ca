# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Pod with restartPolicy Never that is no worker stays Progressing, and is Healthy when it
  completes.
profile: extended
steps:
  - pod: {}
    state: ready
    health: Progressing
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
