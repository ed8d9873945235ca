# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Pod with restartPolicy Never that is no worker stays Progressing, and is Degraded when it fails.
profile: extended
steps:
  - pod: {}
    state: ready
    health: Progressing
  - signal: {name: SIGKILL}
    state: fail
    health: Degraded
