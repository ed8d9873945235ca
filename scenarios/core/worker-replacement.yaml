# yaml-language-server: $schema=../schema.json
claim: >-
  The orchestrator replaces a finished worker, and the replacement becomes Healthy.
profile: core
forEach: workload
steps:
  - subject: first
    take: {}
  - do: start
    state: ready
  - do: drain
  - do: end-session
    state: complete
    health: Healthy
  - do: delete
    state: gone
  - subject: replacement
    take: {replaces: first}
    state: start
    health: Progressing
  - do: start
    state: ready
    health: Healthy
