# yaml-language-server: $schema=../schema.json
claim: >-
  A worker is Degraded when one container has exited non-zero while another still runs.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
          - {name: recorder, image: "localhost/bridge-stand-in:v2.3.0", args: [worker, "-listen=:8081"]}
    state: ready
    health: Healthy
  - signal: {name: SIGKILL, container: recorder}
    state: container-failed
    health: Degraded
    message: '"recorder"'
