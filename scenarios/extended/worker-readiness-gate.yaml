# yaml-language-server: $schema=../schema.json
claim: >-
  A worker whose containers are ready is Progressing while a readiness gate is unmet.
profile: extended
steps:
  - worker:
      spec:
        readinessGates: [{conditionType: example.com/registered}]
    state: unready
    matches:
      status:
        conditions: [{type: ContainersReady, status: "True"}]
    health: Progressing
