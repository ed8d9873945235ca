# yaml-language-server: $schema=../schema.json
claim: >-
  A ready worker is Progressing without the override, and Healthy once the printed patch is applied with
  kubectl.
profile: extended
steps:
  - worker: {}
  - configure: {podCheck: none}
    state: ready
    health: Progressing
  - configure: {kubectl: true}
    state: ready
    health: Healthy
