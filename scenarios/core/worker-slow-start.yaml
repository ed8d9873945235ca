# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that runs but has not passed its startup probe is Progressing.
profile: core
forEach: workload
steps:
  - worker:
      spec:
        containers:
          - name: main
            startupProbe: {httpGet: {path: /never, port: 8080}, failureThreshold: 1000}
    state: unready
    health: Progressing
