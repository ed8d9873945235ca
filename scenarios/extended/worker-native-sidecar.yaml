# yaml-language-server: $schema=../schema.json
claim: >-
  A worker with a native sidecar is Healthy when Ready, and still Healthy when the sidecar exits non-zero at
  the end of a good run.
profile: extended
steps:
  - worker:
      spec:
        initContainers:
          - name: sidecar
            image: localhost/bridge-stand-in:v2.3.0
            restartPolicy: Always
            args: [worker, "-listen=:8081", -exit-code=1]
    state: ready
    health: Healthy
  - signal: {name: SIGTERM}
    state: complete
    matches:
      status:
        initContainerStatuses: [{state: {terminated: {exitCode: 1}}}]
    health: Healthy
