apiVersion: v1
kind: Pod
metadata:
  name: bridge-session-7
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7a0d-4e19-8c44-52d0a9e7f611}
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  initContainers:
  - {name: mesh, image: 'registry.example.com/bridge:v2.3.0', restartPolicy: Always}
  nodeName: node-1
status:
  phase: Succeeded
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  initContainerStatuses:
  - name: mesh
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 137, reason: Error, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
  containerStatuses:
  - name: main
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T09:00:00Z', finishedAt: '2025-03-04T09:20:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
