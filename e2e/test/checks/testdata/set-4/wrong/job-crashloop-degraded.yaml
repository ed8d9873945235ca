apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: report, uid: 3b1f6c52-7d0e-4a19-8c44-5e2a9f7b1d60}
spec:
  restartPolicy: OnFailure
  containers:
  - {name: report, image: 'registry.example.com/report:2.3.0'}
  nodeName: node-1
status:
  phase: Running
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: report
    image: registry.example.com/report:2.3.0
    imageID: ''
    ready: false
    restartCount: 5
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated: {exitCode: 2, reason: Error, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T09:30:00Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
