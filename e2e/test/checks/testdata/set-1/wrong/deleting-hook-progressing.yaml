apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/name: app
  annotations:
    argocd.argoproj.io/hook: PreSync
  deletionTimestamp: '2026-01-01T10:42:00Z'
  deletionGracePeriodSeconds: 0
  finalizers:
  - argocd.argoproj.io/hook-finalizer
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: migrate, image: 'registry.example.com/migrate:1.4'}
status:
  phase: Failed
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: PodFailed}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: PodFailed}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: migrate, image: 'registry.example.com/migrate:1.4', imageID: '', ready: false, started: false, restartCount: 0, state: {terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T10:00:05Z', finishedAt: '2026-01-01T10:42:00Z'}}, lastState: {}}
