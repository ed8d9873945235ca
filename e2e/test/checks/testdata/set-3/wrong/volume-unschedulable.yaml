apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: shop}
spec:
  restartPolicy: Always
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  volumes:
  - name: data
    persistentVolumeClaim: {claimName: data}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.', lastTransitionTime: '2025-03-04T09:00:00Z'}
