# yaml-language-server: $schema=../schema.json
claim: >-
  The Application stays Synced and Healthy while every worker is Degraded.
profile: extended
onlyFor: bridge
steps:
  - install:
      bridge:
        worker: {image: "Not//An:Image"}
  - take: {role: session}
    state: image-error
    health: Degraded
  - take: {role: proxy}
    state: image-error
    health: Degraded
    application: {sync: Synced, health: Healthy}
