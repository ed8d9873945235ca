# yaml-language-server: $schema=../schema.json
claim: >-
  A worker that was Degraded by an image error is Healthy once its image is corrected.
profile: extended
steps:
  - worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
    state: image-error
    health: Degraded
  - patch:
      spec:
        containers: [{name: main, image: "localhost/bridge-stand-in:v2.3.0"}]
    state: ready
    health: Healthy
