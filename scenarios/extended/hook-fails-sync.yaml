# yaml-language-server: $schema=../schema.json
claim: >-
  A PreSync hook that fails fails the sync.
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
  - signal: {name: SIGKILL}
    state: fail
    health: Degraded
    application: {operation: Failed, sync: OutOfSync}
