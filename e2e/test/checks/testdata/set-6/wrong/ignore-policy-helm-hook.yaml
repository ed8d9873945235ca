apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: app}
  annotations: {argocd.argoproj.io/ignore-restart-policy: 'true', helm.sh/hook: pre-upgrade}
spec:
  restartPolicy: Never
  containers:
  - {name: migrate, image: 'registry.example.com/migrate:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  containerStatuses:
  - name: migrate
    image: registry.example.com/migrate:2.3.0
    imageID: ''
    ready: true
    started: true
    restartCount: 0
    state:
      running: {startedAt: '2026-01-01T10:00:05Z'}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
