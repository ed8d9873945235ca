apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  restartPolicy: Never
  containers:
  - {name: migrate, image: 'registry.example.com/bridge:v2.3.0'}
  - {name: istio-proxy, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  containerStatuses:
  - name: istio-proxy
    ready: true
    started: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T09:00:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
  - name: migrate
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
