# yaml-language-server: $schema=../schema.json
claim: >-
  A ready Helm pre-install hook holds the sync until it exits, even with the worker labels.
profile: extended
steps:
  - install:
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: synced-after-the-hook}}
        - apiVersion: v1
          kind: Pod
          metadata:
            name: hook
            annotations: {helm.sh/hook: pre-install}
            labels: ${workerLabels}
          spec:
            restartPolicy: Never
            containers:
              - name: main
                image: localhost/bridge-stand-in:v2.3.0
                imagePullPolicy: Never
                args: [worker]
                readinessProbe: {httpGet: {path: /readyz, port: 8080}, periodSeconds: 1}
  - subject: hook
    find: {apiVersion: v1, kind: Pod, metadata: {name: hook}}
    state: ready
    health: Progressing
    application: {operation: Running, sync: OutOfSync}
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
    application: {operation: Succeeded, sync: Synced}
