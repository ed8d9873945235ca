apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: shop}
  annotations: {argocd.argoproj.io/hook: PreSync, kubectl.kubernetes.io/default-container: migrate}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: migrate, image: 'registry.example.com/bridge:v2.3.0'}
  - {name: sql-proxy, image: 'registry.example.com/bridge:v2.3.0'}
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  containerStatuses:
  - name: migrate
    ready: false
    started: false
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
    image: registry.example.com/bridge:v2.3.0
    restartCount: 0
    imageID: sha256:2222222222222222222222222222222222222222222222222222222222222222
  - name: sql-proxy
    ready: true
    started: true
    state:
      running: {startedAt: '2026-01-01T10:00:05Z'}
    image: registry.example.com/bridge:v2.3.0
    restartCount: 0
    imageID: sha256:2222222222222222222222222222222222222222222222222222222222222222
