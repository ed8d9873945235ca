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
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
  initContainers:
  - {name: logs, image: 'registry.example.com/bridge:v2.3.0', restartPolicy: Always}
status:
  phase: Running
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  startTime: '2025-03-04T09:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T09:00:00Z'}
  initContainerStatuses:
  - name: logs
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: false
    restartCount: 3
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 40s restarting failed container}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
