apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  restartPolicy: Never
  containers:
  - {name: istio-proxy, image: 'registry.example.com/istio-proxy:2.3.0'}
  - {name: migrate, image: 'registry.example.com/migrate:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: istio-proxy
    image: registry.example.com/istio-proxy:2.3.0
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T08:00:05Z'}
    started: true
  - name: migrate
    image: registry.example.com/migrate:2.3.0
    imageID: ''
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T09:30:00Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
