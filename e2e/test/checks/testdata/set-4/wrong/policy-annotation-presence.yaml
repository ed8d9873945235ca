apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
  annotations: {argocd.argoproj.io/ignore-restart-policy: 'false'}
spec:
  restartPolicy: Never
  containers:
  - {name: task, image: 'registry.example.com/task:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: task
    image: registry.example.com/task:2.3.0
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T08:00:05Z'}
    started: true
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
