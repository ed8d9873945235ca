apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  restartPolicy: OnFailure
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  initContainers:
  - {name: wait-for-db, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Pending
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Initialized, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  initContainerStatuses:
  - name: wait-for-db
    ready: false
    started: false
    restartCount: 4
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
  containerStatuses:
  - name: main
    ready: false
    started: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
