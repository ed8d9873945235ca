apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: app}
  annotations: {argocd.argoproj.io/hook: PreSync}
  deletionTimestamp: '2026-01-01T10:20:00Z'
  deletionGracePeriodSeconds: 0
  finalizers: [argocd.argoproj.io/hook-finalizer]
spec:
  restartPolicy: Never
  containers:
  - {name: migrate, image: 'registry.example.com/migrate:2.3.0'}
  nodeName: node-1
status:
  phase: Succeeded
  containerStatuses:
  - name: migrate
    image: registry.example.com/migrate:2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
