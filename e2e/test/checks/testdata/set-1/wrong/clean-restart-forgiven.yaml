apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/name: app
spec:
  restartPolicy: Always
  nodeName: node-1
  containers:
  - {name: app, image: 'registry.example.com/app:1.4', readinessProbe: {httpGet: {path: /readyz, port: 8080}}}
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: ContainersNotReady}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: ContainersNotReady}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: app, image: 'registry.example.com/app:1.4', imageID: '', ready: false, started: true, restartCount: 1, state: {running: {startedAt: '2026-01-01T10:42:00Z'}}, lastState: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T10:00:05Z', finishedAt: '2026-01-01T10:42:00Z'}}}
