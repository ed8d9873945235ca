# yaml-language-server: $schema=../schema.json
claim: >-
  Workers are children of the Bridge ConfigMap in Argo's tree.
profile: extended
onlyFor: bridge
steps:
  - take: {role: session}
    state: start
    health: Progressing
    parent: ConfigMap
  - take: {role: proxy}
    state: start
    health: Progressing
    parent: ConfigMap
