apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
spec:
  restartPolicy: Always
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
  - {name: logs, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Pending
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  containerStatuses:
  - name: app
    ready: false
    started: false
    restartCount: 0
    state:
      waiting: {reason: ImagePullBackOff}
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
  - name: logs
    ready: true
    started: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T09:00:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
