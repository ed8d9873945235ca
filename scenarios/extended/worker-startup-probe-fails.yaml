# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that the kubelet stops for failing its startup probe is Degraded.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
            # A worker that exits 0 when stopped has Succeeded, whatever stopped it.
            args: [worker, -exit-code=1]
            startupProbe: {httpGet: {path: /never, port: 8080}, periodSeconds: 1, failureThreshold: 2}
    state: fail
    health: Degraded
