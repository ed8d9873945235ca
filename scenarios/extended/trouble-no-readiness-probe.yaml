# yaml-language-server: $schema=../schema.json
claim: >-
  A draining worker without a readiness probe still looks Ready and Healthy, when its twin with a probe is
  already Progressing.
profile: extended
steps:
  - subject: unprobed
    worker:
      spec:
        containers:
          - name: main
            readinessProbe: null
            startupProbe: {httpGet: {path: /livez, port: 8080}, periodSeconds: 1, failureThreshold: 120}
  - subject: probed
    worker: {}
    state: ready
  - subject: unprobed
    state: ready
  - do: drain
  - subject: probed
    do: drain
    state: drain
    health: Progressing
  - subject: unprobed
    state: ready
    health: Healthy
  # Only a draining worker exits when its last session ends.
  - do: end-session
    state: complete
    health: Healthy
