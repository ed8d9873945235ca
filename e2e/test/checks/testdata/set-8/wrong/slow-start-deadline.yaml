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
  nodeName: node-1
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
status:
  phase: Pending
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  containerStatuses:
  - name: bridge
    ready: false
    started: false
    state:
      waiting: {reason: ContainerCreating}
    image: registry.example.com/bridge:v2.3.0
    restartCount: 0
    imageID: ''
