# yaml-language-server: $schema=../schema.json
claim: >-
  The table holds after the patch that `argohealth config` prints is applied to a stock `argocd-cm` with
  kubectl.
profile: extended
steps:
  - subject: starting
    worker:
      spec:
        schedulingGates: [{name: example.com/never}]
  - subject: imageless
    worker:
      spec:
        containers: [{name: main, image: "localhost/absent:1", imagePullPolicy: Never}]
  - subject: failed
    worker:
      spec:
        containers: [{name: main, args: [crash]}]
  - subject: completed
    worker: {}
  - subject: draining
    worker: {}
  - subject: ready
    worker: {}
  - {subject: completed, state: ready}
  - signal: {name: SIGTERM}
  - {subject: draining, state: ready}
  - {do: drain, state: drain}
  - configure: {kubectl: true}
  - {subject: starting, state: start, health: Progressing}
  - {subject: ready, state: ready, health: Healthy}
  - {subject: draining, state: drain, health: Progressing}
  - {subject: failed, state: fail, health: Degraded}
  - {subject: imageless, state: image-error, health: Degraded}
  - {subject: completed, state: complete, health: Healthy}
