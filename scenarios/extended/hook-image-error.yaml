# yaml-language-server: $schema=../schema.json
claim: >-
  A PreSync hook with an image error does not fail the sync, even with the worker labels, and finishes once
  its image is corrected.
profile: extended
steps:
  - install:
      objects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: synced-after-the-hook}}
        - apiVersion: v1
          kind: Pod
          metadata:
            name: hook
            annotations: {argocd.argoproj.io/hook: PreSync}
            labels: ${workerLabels}
          spec:
            restartPolicy: Never
            containers:
              - name: main
                image: localhost/absent:1
                imagePullPolicy: Never
                args: [worker]
                readinessProbe: {httpGet: {path: /readyz, port: 8080}, periodSeconds: 1}
  - subject: hook
    find: {apiVersion: v1, kind: Pod, metadata: {name: hook}}
    state: image-error
    health: Progressing
    application: {operation: Running, sync: OutOfSync}
  - patch:
      spec:
        containers: [{name: main, image: "localhost/bridge-stand-in:v2.3.0"}]
    state: ready
  - signal: {name: SIGTERM}
    state: complete
    health: Healthy
    application: {operation: Succeeded, sync: Synced}
