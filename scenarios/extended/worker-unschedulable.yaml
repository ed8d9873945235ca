# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that no node can take is Progressing.
profile: extended
steps:
  - worker:
      spec:
        nodeSelector: {argohealth/no-such-node: "true"}
    state: start
    reason: Unschedulable
    health: Progressing
