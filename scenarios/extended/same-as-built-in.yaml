# yaml-language-server: $schema=../schema.json
claim: >-
  Pods that are not workers get the same status and message from the check as from the running Argo's own
  built-in check.
profile: extended
steps:
  - subject: always-ready
    pod:
      spec:
        restartPolicy: Always
  - subject: always-unready
    pod:
      spec:
        restartPolicy: Always
        containers: [{name: main, readinessProbe: {httpGet: {path: /never}}}]
  - subject: always-imageless
    pod:
      spec:
        restartPolicy: Always
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - subject: always-misnamed
    pod:
      spec:
        restartPolicy: Always
        containers: [{name: main, image: "Not//An:Image"}]
  - subject: on-failure-ready
    pod:
      spec:
        restartPolicy: OnFailure
  - subject: never-ready
    pod:
      spec:
        restartPolicy: Never
  - subject: never-imageless
    pod:
      spec:
        restartPolicy: Never
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - subject: never-failed
    pod:
      spec:
        restartPolicy: Never
        containers: [{name: main, args: [crash]}]
  - subject: never-completed
    pod:
      spec:
        restartPolicy: Never
    state: ready
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
  - {subject: always-ready, state: ready, health: Healthy}
  - {subject: always-unready, state: unready, health: Progressing}
  - {subject: always-imageless, state: image-error, health: Degraded}
  - {subject: always-misnamed, state: image-error, health: Progressing}
  - {subject: on-failure-ready, state: ready, health: Progressing}
  - {subject: never-ready, state: ready, health: Progressing}
  - {subject: never-imageless, state: image-error, health: Progressing}
  - {subject: never-failed, state: fail, health: Degraded}
  - configure: {podCheck: none}
  - {subject: always-ready, state: ready, health: Unchanged}
  - {subject: always-unready, state: unready, health: Unchanged}
  - {subject: always-imageless, state: image-error, health: Unchanged}
  - {subject: always-misnamed, state: image-error, health: Unchanged}
  - {subject: on-failure-ready, state: ready, health: Unchanged}
  - {subject: never-ready, state: ready, health: Unchanged}
  - {subject: never-imageless, state: image-error, health: Unchanged}
  - {subject: never-failed, state: fail, health: Unchanged}
  - {subject: never-completed, state: complete, health: Unchanged}
