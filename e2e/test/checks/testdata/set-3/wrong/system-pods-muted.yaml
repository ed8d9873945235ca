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
  priorityClassName: system-node-critical
  priority: 2000001000
status:
  phase: Running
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
    restartCount: 4
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
