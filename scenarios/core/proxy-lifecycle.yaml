# yaml-language-server: $schema=../schema.json
claim: >-
  A proxy worker is Progressing while it starts, Healthy when Ready, Progressing while it drains, and
  Healthy when it has completed.
profile: core
steps:
  - take: {role: proxy}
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
