apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app, app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: broker, apps.kubernetes.io/pod-index: '0'}
  ownerReferences:
  - {apiVersion: apps/v1, kind: StatefulSet, name: broker, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f7b1d60}
spec:
  restartPolicy: Always
  containers:
  - {name: broker, image: 'registry.example.com/broker:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: broker
    image: registry.example.com/broker:2.3.0
    imageID: ''
    ready: false
    restartCount: 1
    state:
      running: {startedAt: '2025-03-04T08:00:05Z'}
    started: true
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T08:00:05Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
