apiVersion: v1
kind: Pod
metadata:
  name: bridge-worker-7
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/managed-by: bridge-orchestrator
    bridge.role: session
    bridge.worker_id: w-7
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f70d1b6}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
  - {name: log-shipper, image: 'registry.example.com/log-shipper:1.4'}
status:
  phase: Pending
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z', reason: ContainersNotReady}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z', reason: ContainersNotReady}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0', imageID: '', ready: false, started: false, restartCount: 0, state: {waiting: {reason: ErrImagePull, message: manifest unknown}}, lastState: {}}
  - {name: log-shipper, image: 'registry.example.com/log-shipper:1.4', imageID: '', ready: false, started: false, restartCount: 0, state: {waiting: {reason: ContainerCreating}}, lastState: {}}
