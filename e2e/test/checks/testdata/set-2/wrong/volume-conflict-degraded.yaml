apiVersion: v1
kind: Pod
metadata:
  name: shop-0
  namespace: shop
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
spec:
  restartPolicy: Always
  containers:
  - {name: main, image: 'registry.example.com/main:2.3.0'}
  volumes:
  - name: data
    persistentVolumeClaim: {claimName: data}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are available: 3 node(s) had volume node affinity conflict.',
    lastTransitionTime: '2025-03-04T09:00:05Z'}
