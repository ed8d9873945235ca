# yaml-language-server: $schema=../schema.json
claim: >-
  A Deployment's crash-looping Pod is Degraded, so the check hides no outage.
profile: extended
steps:
  - subject: deployment
    create:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        selector:
          matchLabels: {app: "${id}"}
        template:
          metadata:
            labels: {app: "${id}"}
          spec:
            containers:
              - name: main
                image: localhost/bridge-stand-in:v2.3.0
                args: [crash]
  - subject: pod
    find:
      apiVersion: v1
      kind: Pod
      metadata: {labels: {app: "${id}"}}
    state: waiting
    reason: CrashLoopBackOff
    health: Degraded
    message: back-off
