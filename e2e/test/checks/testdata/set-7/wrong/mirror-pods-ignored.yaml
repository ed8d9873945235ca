apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: app}
  annotations: {kubernetes.io/config.mirror: 5d1c9e7b, kubernetes.io/config.source: file}
  ownerReferences:
  - {apiVersion: v1, kind: Node, name: node-1, controller: true, uid: 9a40c1de-26b7-4f35-b0a8-e1c7d3f58b02}
spec:
  restartPolicy: Always
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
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
    ready: false
    restartCount: 9
    state:
      waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
