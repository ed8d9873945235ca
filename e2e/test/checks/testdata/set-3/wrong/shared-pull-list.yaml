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
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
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
  - name: main
    ready: false
    started: false
    restartCount: 0
    state:
      waiting: {reason: SignatureValidationFailed, message: image signature was rejected}
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
