# yaml-language-server: $schema=../schema.json
claim: >-
  The shipped check needs no open libraries, for a waiting worker or any other waiting Pod.
profile: extended
onlyFor: bridge
steps:
  - worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - pod:
      spec:
        restartPolicy: Always
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - configure:
      podCheck: shipped
      set: {resource.customizations.useOpenLibs.Pod: "false"}
    state: image-error
    health: Degraded
  - subject: worker
    state: image-error
    health: Degraded
