apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
  annotations: {argocd.argoproj.io/hook: PostSync}
  deletionTimestamp: '2025-03-04T09:40:00Z'
  deletionGracePeriodSeconds: 0
  finalizers: [argocd.argoproj.io/hook-finalizer]
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: main, image: 'registry.example.com/main:2.3.0'}
status:
  phase: Succeeded
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:40:00Z'}
  containerStatuses:
  - name: main
    ready: false
    started: false
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T09:00:05Z', finishedAt: '2025-03-04T09:40:00Z'}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
