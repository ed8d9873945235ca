# yaml-language-server: $schema=../schema.json
claim: >-
  A ${role} worker whose process is killed is Degraded.
profile: core
forEach: role
steps:
  - take: {}
  - do: start
    state: ready
    health: Healthy
  - do: kill
    state: fail
    health: Degraded
