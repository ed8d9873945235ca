apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
spec:
  restartPolicy: Always
  nodeName: node-1
  initContainers:
  - {name: migrate, image: 'registry.example.com/migrate:2.3.0'}
  containers:
  - {name: main, image: 'registry.example.com/main:2.3.0'}
status:
  phase: Pending
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:05Z'}
  initContainerStatuses:
  - name: migrate
    ready: false
    started: false
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 40s restarting failed container}
    restartCount: 3
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:00:05Z'}
    image: registry.example.com/migrate:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
  containerStatuses:
  - name: main
    ready: false
    started: false
    state:
      waiting: {reason: PodInitializing}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: ''
