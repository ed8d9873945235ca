# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that needs a missing Secret is Degraded, and Healthy once the Secret exists.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
            envFrom: [{secretRef: {name: "${id}-secret"}}]
    state: waiting
    reason: CreateContainerConfigError
    health: Degraded
    message: CreateContainerConfigError
  - subject: secret
    create: {apiVersion: v1, kind: Secret}
  - subject: worker
    state: ready
    health: Healthy
