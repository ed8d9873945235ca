# yaml-language-server: $schema=../schema.json
claim: >-
  A session worker whose image cannot be pulled is Degraded.
profile: core
steps:
  - take: {role: session}
  - do: start-with-bad-image
    state: image-error
    health: Degraded
