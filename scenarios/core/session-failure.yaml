# yaml-language-server: $schema=../schema.json
claim: >-
  A session worker whose process is killed is Degraded.
profile: core
steps:
  - take: {role: session}
  - do: start
    state: ready
    health: Healthy
  - signal: {name: SIGKILL}
    state: fail
    health: Degraded
