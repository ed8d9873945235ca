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
  initContainers:
  - {name: vault-agent-init, image: 'registry.example.com/vault-agent-init:2.3.0'}
  nodeName: node-1
status:
  phase: Pending
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: bridge
    image: registry.example.com/bridge:2.3.0
    imageID: ''
    ready: false
    restartCount: 0
    state:
      waiting: {reason: PodInitializing}
  initContainerStatuses:
  - name: vault-agent-init
    image: registry.example.com/vault-agent-init:2.3.0
    imageID: ''
    ready: false
    restartCount: 0
    state:
      waiting: {reason: ImagePullBackOff}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
