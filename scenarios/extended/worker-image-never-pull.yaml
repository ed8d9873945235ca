# yaml-language-server: $schema=../schema.json
claim: >-
  A worker whose image is absent and may not be pulled is Degraded.
profile: extended
steps:
  - worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
    state: image-error
    reason: ErrImageNeverPull
    health: Degraded
    message: ErrImageNeverPull
