apiVersion: v1
kind: Pod
metadata:
  name: bridge-session
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-1}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 0d9a7c11-8e42-4b6f-a3c8-71f5e2b9d604}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
  priorityClassName: high
  priority: 1000
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', reason: Unschedulable, lastTransitionTime: '2026-01-01T10:00:05Z'}
  nominatedNodeName: node-2
