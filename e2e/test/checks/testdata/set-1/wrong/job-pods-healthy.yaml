apiVersion: v1
kind: Pod
metadata:
  name: backup-x4k9d
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/name: app
    batch.kubernetes.io/job-name: backup
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: backup, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f70d1b6, controller: true}
spec:
  restartPolicy: Never
  nodeName: node-1
  containers:
  - {name: backup, image: 'registry.example.com/backup:1.4'}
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
  - {name: backup, image: 'registry.example.com/backup:1.4', imageID: '', ready: true, started: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T10:00:05Z'}}, lastState: {}}
