# yaml-language-server: $schema=../schema.json
claim: >-
  A ${role} worker whose image cannot be pulled is Degraded.
profile: core
forEach: role
steps:
  - take: {}
  - do: start-with-bad-image
    state: image-error
    health: Degraded
