# yaml-language-server: $schema=../schema.json
claim: >-
  Uninstalling Bridge removes its workers, although they are not Helm resources.
profile: extended
onlyFor: bridge
steps:
  - install: {bridge: {}}
  - take: {role: session}
    state: ready
    health: Healthy
  - take: {role: proxy}
    state: ready
    health: Healthy
  - do: uninstall
    state: gone
  - subject: session
    state: gone
