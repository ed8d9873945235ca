# yaml-language-server: $schema=../schema.json
claim: >-
  A Job's Pod is Progressing while it is Ready and Healthy when it has completed, as is the Job.
profile: extended
steps:
  - subject: job
    create:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          metadata:
            labels: {app: "${id}"}
          spec:
            restartPolicy: Never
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
    health: Progressing
    parent: Job
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
  - subject: job
    matches:
      status:
        conditions: [{type: Complete, status: "True"}]
    health: Healthy
