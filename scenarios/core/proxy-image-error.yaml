# yaml-language-server: $schema=../schema.json
claim: >-
  A proxy worker whose image cannot be pulled is Degraded.
profile: core
steps:
  - take: {role: proxy}
  - do: start-with-bad-image
    state: image-error
    health: Degraded
