apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
spec:
  restartPolicy: Always
  containers:
  - {name: web, image: 'registry.example.com/web:2.3.0'}
  nodeName: node-1
status:
  phase: Unknown
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: web
    image: registry.example.com/web:2.3.0
    imageID: ''
    ready: false
    restartCount: 3
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T09:30:00Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
