# yaml-language-server: $schema=../schema.json
claim: >-
  A worker stays Degraded as ErrImagePull turns into ImagePullBackOff.
profile: extended
steps:
  - worker:
      spec:
        # Nothing listens on this port of the node.
        containers: [{name: main, image: "127.0.0.1:1/absent:1"}]
    state: image-error
    reason: ErrImagePull
    health: Degraded
    message: ErrImagePull
  # After a failed start the kubelet rests for 10 s or more, unless the Pod changes.
  - patch: {metadata: {annotations: {example.com/look: again}}}
    state: image-error
    reason: ImagePullBackOff
    health: Degraded
    message: ImagePullBackOff
