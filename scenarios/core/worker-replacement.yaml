# yaml-language-server: $schema=../schema.json
claim: >-
  The orchestrator removes a finished worker and replaces it, and the replacement becomes Healthy.
profile: core
steps:
  - subject: first
    take: {role: session}
  - do: start
    state: ready
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
  - do: release
    state: gone
  - subject: replacement
    take: {role: session, replaces: first}
    state: start
    health: Progressing
  - do: start
    state: ready
    health: Healthy
