apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: shop}
spec:
  restartPolicy: Always
  nodeName: node-1
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
  ephemeralContainers:
  - {name: debugger, image: 'registry.example.com/tols:1'}
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  containerStatuses:
  - name: app
    ready: true
    started: true
    state:
      running: {startedAt: '2026-01-01T10:00:05Z'}
    image: registry.example.com/bridge:v2.3.0
    restartCount: 0
    imageID: sha256:2222222222222222222222222222222222222222222222222222222222222222
  ephemeralContainerStatuses:
  - name: debugger
    ready: false
    started: false
    state:
      waiting: {reason: ImagePullBackOff}
    image: registry.example.com/tols:1
    imageID: ''
    restartCount: 0
