# yaml-language-server: $schema=../schema.json
claim: >-
  Without the check, Argo shows a ready worker and a worker with an image error as Progressing, so the table
  can fail.
profile: core
forEach: workload
steps:
  - subject: ready
    worker: {}
  - subject: imageless
    worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - configure: {podCheck: none}
    state: image-error
    health: Progressing
  - subject: ready
    state: ready
    health: Progressing
