# yaml-language-server: $schema=../schema.json
claim: >-
  A worker with a malformed image name is Degraded, although Argo's own error pattern misses that reason.
profile: extended
steps:
  - worker:
      spec:
        containers: [{name: main, image: "Not//An:Image"}]
    state: image-error
    reason: InvalidImageName
    health: Degraded
    message: InvalidImageName
