apiVersion: v1
kind: Pod
metadata:
  name: bridge-worker
  namespace: bridge
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f7b1d60}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:2.3.0'}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z', reason: Unschedulable}
  nominatedNodeName: node-2
