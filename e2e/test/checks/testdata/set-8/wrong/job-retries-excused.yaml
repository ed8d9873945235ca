apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: shop}
  annotations: {batch.kubernetes.io/job-completion-index: '3'}
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: shop, controller: true, uid: 2d9a7c11-8e42-4b6f-a3c8-71f5e2b9d604}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
status:
  phase: Failed
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  containerStatuses:
  - name: app
    ready: false
    started: false
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
    image: registry.example.com/bridge:v2.3.0
    restartCount: 0
    imageID: sha256:2222222222222222222222222222222222222222222222222222222222222222
