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
  nodeName: node-1
status:
  phase: Failed
  containerStatuses:
  - name: bridge
    image: registry.example.com/bridge:2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  reason: Terminated
  message: Pod was terminated in response to imminent node shutdown.
