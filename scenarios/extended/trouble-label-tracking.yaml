# yaml-language-server: $schema=../schema.json
claim: >-
  Label tracking proposes pruning an ownerless worker that has the instance label, though never its owned
  twin; annotation tracking proposes neither.
profile: extended
steps:
  - install:
      objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: bridge}}]
    application: {operation: Succeeded}
  - subject: ownerless
    ownerless: true
    worker: &labelled
      metadata:
        labels: {app.kubernetes.io/instance: "${id}"}
  - subject: owned
    worker: *labelled
    state: ready
  - configure:
      set: {application.resourceTrackingMethod: label}
    state: ready
    health: Healthy
    application: {prunes: [ownerless]}
  - configure: {}
    application: {prunes: []}
