# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that the kubelet evicts is Degraded, with the kubelet's message.
profile: extended
steps:
  - worker:
      spec:
        containers:
          - name: main
            args: [fill-disk]
            volumeMounts: [{name: scratch, mountPath: /scratch}]
        volumes: [{name: scratch, emptyDir: {sizeLimit: 1Mi}}]
    state: fail
    reason: Evicted
    health: Degraded
    message: exceeds the limit
