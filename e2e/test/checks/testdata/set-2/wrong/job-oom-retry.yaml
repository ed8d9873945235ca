apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
spec:
  restartPolicy: OnFailure
  nodeName: node-1
  containers:
  - {name: main, image: 'registry.example.com/main:2.3.0'}
status:
  phase: Running
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2025-03-04T09:00:05Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    state:
      running: {startedAt: '2025-03-04T09:00:05Z'}
    restartCount: 1
    lastState:
      terminated: {exitCode: 137, reason: OOMKilled, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:00:05Z'}
    image: registry.example.com/main:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
