apiVersion: v1
kind: Pod
metadata:
  name: app-1
  namespace: bridge
  creationTimestamp: '2025-03-01T10:00:00Z'
  labels: {app: app}
spec:
  restartPolicy: Always
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-01T10:00:00Z'
  podIP: 10.244.0.17
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  containerStatuses:
  - name: app
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: false
    started: true
    restartCount: 2
    state:
      running: {startedAt: '2025-03-01T10:00:05Z'}
    lastState: {}
