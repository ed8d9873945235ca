apiVersion: v1
kind: Pod
metadata:
  name: bridge-session
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7a90-4d1e-8c44-52e0a9d7f613}
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  schedulingGates:
  - {name: queue.example.com/admission}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z', reason: SchedulingGated}
