apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/name: app
    app.kubernetes.io/managed-by: bridge-orchestrator
    bridge.role: session
    bridge.worker_id: ''
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0', imageID: '', ready: true, started: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T10:00:05Z'}}, lastState: {}}
