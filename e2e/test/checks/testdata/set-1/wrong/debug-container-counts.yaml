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
  ephemeralContainers:
  - {name: debugger, image: 'registry.example.com/debugger:1.4'}
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  ephemeralContainerStatuses:
  - {name: debugger, image: 'registry.example.com/debugger:1.4', imageID: '', ready: false, started: false, restartCount: 0, state: {waiting: {reason: ErrImagePull, message: manifest unknown}}, lastState: {}}
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: app, image: 'registry.example.com/app:1.4', imageID: '', ready: true, started: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T10:00:05Z'}}, lastState: {}}
