apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
  annotations: {argocd.argoproj.io/hook: PreSync}
  deletionTimestamp: '2025-03-04T09:30:00Z'
  deletionGracePeriodSeconds: 0
  finalizers: [argocd.argoproj.io/hook-finalizer]
spec:
  restartPolicy: Never
  containers:
  - {name: migrate, image: 'registry.example.com/migrate:2.3.0'}
  nodeName: node-1
status:
  phase: Succeeded
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: migrate
    image: registry.example.com/migrate:2.3.0
    imageID: ''
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 0, reason: Completed, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T09:30:00Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
