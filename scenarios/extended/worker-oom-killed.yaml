# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that the kernel kills for its memory use is Degraded, and the message says OOMKilled.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
            args: [run-out-of-memory]
            resources: {limits: {memory: 48Mi}}
    state: ready
    health: Healthy
  # The stand-in starts eating on SIGTERM.
  - signal: {name: SIGTERM}
    state: fail
    reason: OOMKilled
    health: Degraded
    message: OOMKilled
