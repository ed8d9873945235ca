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
  - {name: app, image: 'registry.example.com/app:1.4'}
status:
  phase: Unknown
  startTime: '2026-01-01T10:00:00Z'
  reason: NodeLost
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: app, image: 'registry.example.com/app:1.4', imageID: '', ready: true, started: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T10:00:05Z'}}, lastState: {}}
