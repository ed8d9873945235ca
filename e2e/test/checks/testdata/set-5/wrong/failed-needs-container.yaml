apiVersion: v1
kind: Pod
metadata:
  name: bridge-session-1
  namespace: bridge
  creationTimestamp: '2025-03-01T10:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-1}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 5b1f7c52-90aa-4d11-8c3e-2f6d0a4e7b19}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status: {phase: Failed, reason: OutOfcpu, message: 'Pod was rejected: Node didn''t have enough resource: cpu', startTime: '2025-03-01T10:00:00Z'}
