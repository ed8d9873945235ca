# yaml-language-server: $schema=../schema.json
claim: >-
  The table holds after `argohealth config --merge` over a team's own Pod check, and that check still
  decides for other Pods.
profile: extended
onlyFor: bridge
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
  - subject: other
    pod:
      spec:
        schedulingGates: [{name: example.com/never}]
  - {subject: completed, state: ready}
  - signal: {name: SIGTERM}
  - {subject: draining, state: ready}
  - {do: drain, state: drain}
  - configure:
      podCheck: shipped
      kubectl: true
      over:
        resource.customizations.health.Pod: |
          return { status = "Suspended", message = "the team's own answer" }
  - {subject: starting, state: start, health: Progressing}
  - {subject: ready, state: ready, health: Healthy}
  - {subject: draining, state: drain, health: Progressing}
  - {subject: failed, state: fail, health: Degraded}
  - {subject: imageless, state: image-error, health: Degraded}
  - {subject: completed, state: complete, health: Healthy}
  - {subject: other, state: start, health: Suspended, message: "the team's own answer"}
