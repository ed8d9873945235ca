# yaml-language-server: $schema=../schema.json
claim: >-
  A worker whose init container has an image error is Degraded, and the message names that container.
profile: extended
steps:
  - worker:
      spec:
        initContainers: [{name: prepare, image: "localhost/absent:1", imagePullPolicy: Never}]
    state: image-error
    health: Degraded
    message: '"prepare"'
