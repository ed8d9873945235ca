# yaml-language-server: $schema=../schema.json
claim: >-
  A Healthy worker that the kubelet stops for failing its liveness probe is Degraded.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
            args: [worker, -exit-code=1]
            startupProbe: {httpGet: {path: /livez, port: 8080}, periodSeconds: 1, failureThreshold: 120}
            livenessProbe: {httpGet: {path: /livez, port: 8080}, periodSeconds: 1, timeoutSeconds: 10, failureThreshold: 1}
    state: ready
    health: Healthy
  # SIGUSR1 makes the stand-in fail /livez.
  - signal: {name: SIGUSR1}
    state: fail
    health: Degraded
