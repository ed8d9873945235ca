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
  - {name: main, image: 'registry.example.com/main:2.3.0'}
status:
  phase: Pending
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:05Z'}
  containerStatuses:
  - name: main
    ready: false
    started: false
    state:
      waiting: {reason: CreateContainerConfigError, message: secret "db" not found}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: ''
