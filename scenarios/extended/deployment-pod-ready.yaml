# yaml-language-server: $schema=../schema.json
claim: >-
  A Deployment's Ready Pod is Healthy.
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
                args: [worker]
                readinessProbe: {httpGet: {path: /readyz, port: 8080}, periodSeconds: 1}
  - subject: pod
    find:
      apiVersion: v1
      kind: Pod
      metadata: {labels: {app: "${id}"}}
    state: ready
    health: Healthy
    parent: ReplicaSet
