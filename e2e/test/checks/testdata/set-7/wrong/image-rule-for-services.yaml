apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: app}
spec:
  restartPolicy: Always
  containers:
  - {name: main, image: 'registry.example.com/App:v1'}
  nodeName: node-1
status:
  phase: Pending
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  startTime: '2025-03-04T09:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.com/App:v1
    imageID: ''
    ready: false
    restartCount: 0
    state:
      waiting: {reason: InvalidImageName, message: invalid reference format}
