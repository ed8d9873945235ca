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
  generation: 2
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
  activeDeadlineSeconds: 86400
status:
  phase: Running
  startTime: '2026-01-01T10:00:00Z'
  observedGeneration: 1
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  containerStatuses:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0', imageID: '', ready: true, started: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T10:00:05Z'}}, lastState: {}}
