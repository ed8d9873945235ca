apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
  ownerReferences:
  - {apiVersion: apps/v1, kind: DaemonSet, name: shop, uid: 5c1e7a90-2b4d-4e63-8f17-9a0b3c6d2e41, controller: true}
spec:
  restartPolicy: Always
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
      waiting: {reason: ContainerCreating}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: ''
