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
  - {name: app, image: 'registry.example.com/App:2.3.0'}
  nodeName: node-1
status:
  phase: Pending
  containerStatuses:
  - name: app
    image: registry.example.com/App:2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 0
    state:
      waiting: {reason: InvalidImageName}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
