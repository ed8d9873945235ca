apiVersion: v1
kind: Pod
metadata:
  name: bridge-session-7
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7a09-4e1d-8c34-5d2e9f0a6b71}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:2.3.0'}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are available: 3 Insufficient cpu.', lastTransitionTime: '2026-01-01T10:00:00Z'}
  nominatedNodeName: node-2
