# yaml-language-server: $schema=../schema.json
claim: >-
  After a chart upgrade an existing worker keeps its spec, and its replacement gets the new probes.
profile: extended
onlyFor: bridge
steps:
  - install:
      bridge:
        worker: {replicas: {proxy: 0}, probes: {enabled: false}}
  - subject: old
    take: {role: session}
    state: ready
    health: Healthy
  - install:
      bridge:
        worker: {replicas: {proxy: 0}, probes: {enabled: true}}
    state: ready
    matches:
      spec:
        containers: [{startupProbe: null, readinessProbe: null, livenessProbe: null}]
    health: Healthy
    application: {sync: Synced, health: Healthy}
  - do: delete
  - subject: new
    take: {role: session, replaces: old}
    state: ready
    matches:
      spec:
        containers: [{startupProbe: {}, readinessProbe: {}, livenessProbe: {}}]
    health: Healthy
