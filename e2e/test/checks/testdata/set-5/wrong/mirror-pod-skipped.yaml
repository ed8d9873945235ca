apiVersion: v1
kind: Pod
metadata:
  name: app-1
  namespace: bridge
  creationTimestamp: '2025-03-01T10:00:00Z'
  labels: {app: app}
  annotations: {kubernetes.io/config.mirror: 8d3f0c1a, kubernetes.io/config.source: file}
  ownerReferences:
  - {apiVersion: v1, kind: Node, name: node-1, uid: 5b1f7c52-90aa-4d11-8c3e-2f6d0a4e7b19}
spec:
  restartPolicy: Always
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-01T10:00:00Z'
  podIP: 10.244.0.17
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  containerStatuses:
  - name: app
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 6
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-01T10:00:00Z', finishedAt: '2025-03-01T10:00:05Z'}
