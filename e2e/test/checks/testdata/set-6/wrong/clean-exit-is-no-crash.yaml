apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: app}
spec:
  restartPolicy: Always
  containers:
  - name: app
    image: registry.example.com/app:2.3.0
    readinessProbe:
      httpGet: {path: /readyz, port: 8080}
  nodeName: node-1
status:
  phase: Running
  containerStatuses:
  - name: app
    image: registry.example.com/app:2.3.0
    imageID: ''
    ready: false
    started: true
    restartCount: 2
    state:
      running: {startedAt: '2026-01-01T10:00:05Z'}
    lastState:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
