apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: istio-proxy, image: 'registry.example.com/istio-proxy:2.3.0'}
  - {name: main, image: 'registry.example.com/main:2.3.0'}
status:
  phase: Running
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:05Z'}
  containerStatuses:
  - name: istio-proxy
    ready: true
    started: true
    state:
      running: {startedAt: '2025-03-04T09:00:05Z'}
    restartCount: 0
    image: registry.example.com/istio-proxy:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
  - name: main
    ready: false
    started: false
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T09:00:05Z', finishedAt: '2025-03-04T09:40:00Z'}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
