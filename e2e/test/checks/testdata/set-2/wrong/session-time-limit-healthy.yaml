apiVersion: v1
kind: Pod
metadata:
  name: bridge-worker-7
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app.kubernetes.io/managed-by: bridge-orchestrator, bridge.role: session, bridge.worker_id: w-7}
  ownerReferences:
  - {apiVersion: v1, kind: ConfigMap, name: bridge-config, uid: 5c1e7a90-2b4d-4e63-8f17-9a0b3c6d2e41}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: main, image: 'registry.example.com/main:2.3.0'}
  activeDeadlineSeconds: 2395
status:
  phase: Failed
  startTime: '2025-03-04T09:00:00Z'
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T09:40:00Z'}
  containerStatuses:
  - name: main
    ready: false
    started: false
    state:
      terminated: {exitCode: 143, reason: Error, startedAt: '2025-03-04T09:00:05Z', finishedAt: '2025-03-04T09:40:00Z'}
    restartCount: 0
    image: registry.example.com/main:2.3.0
    imageID: sha256:3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b3b
  reason: DeadlineExceeded
  message: Pod was active on the node longer than the specified deadline
