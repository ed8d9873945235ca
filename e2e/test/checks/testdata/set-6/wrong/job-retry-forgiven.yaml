apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: app}
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: report, uid: 7c0e4a18-2d6b-4f93-b5a1-9e8d3c2f1a40, controller: true}
spec:
  restartPolicy: Never
  containers:
  - {name: app, image: 'registry.example.com/app:2.3.0'}
  nodeName: node-1
status:
  phase: Failed
  containerStatuses:
  - name: app
    image: registry.example.com/app:2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:05Z'}
