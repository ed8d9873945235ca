apiVersion: v1
kind: Pod
metadata:
  name: bridge-session-7
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 3b1f6c52-7a0d-4e19-8c44-52d0a9e7f611}
  annotations: {argocd.argoproj.io/hook: 'PostSync,Skip'}
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T09:00:00Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:abababababababababababababababababababababababababababababababab
