apiVersion: v1
kind: Pod
metadata:
  name: bridge-worker
  namespace: bridge
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f7b1d60}
  annotations: {argocd.argoproj.io/hook: 'PostSync,Skip'}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: bridge
    image: registry.example.com/bridge:2.3.0
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T08:00:05Z'}
    started: true
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
