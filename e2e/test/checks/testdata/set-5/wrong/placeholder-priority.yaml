apiVersion: v1
kind: Pod
metadata:
  name: app-1
  namespace: bridge
  creationTimestamp: '2025-03-01T10:00:00Z'
  labels: {app: app}
spec:
  restartPolicy: Always
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
  priority: -10
  priorityClassName: overprovisioning
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z', reason: Unschedulable}
