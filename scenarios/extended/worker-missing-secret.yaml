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
  # After a failed start the kubelet rests for 10 s or more, unless the Pod changes.
  - subject: worker
    patch: {metadata: {annotations: {example.com/look: again}}}
    state: ready
    health: Healthy
