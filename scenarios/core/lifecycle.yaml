# yaml-language-server: $schema=../schema.json
claim: >-
  A ${role} worker is Progressing while it starts, Healthy when Ready, Progressing while it drains, and
  Healthy when it has completed.
profile: core
forEach: role
steps:
  - take: {}
    state: start
    health: Progressing
  - do: start
    state: ready
    health: Healthy
  - do: drain
    state: drain
    health: Progressing
  - do: end-session
    state: complete
    health: Healthy
