apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: apps
  creationTimestamp: '2025-03-04T08:00:00Z'
  labels: {app: app}
  annotations: {helm.sh/hook: test}
spec:
  restartPolicy: Never
  containers:
  - {name: smoke, image: 'registry.example.com/smoke:2.3.0'}
  nodeName: node-1
status:
  phase: Failed
  startTime: '2025-03-04T08:00:00Z'
  containerStatuses:
  - name: smoke
    image: registry.example.com/smoke:2.3.0
    imageID: ''
    ready: false
    restartCount: 0
    state:
      terminated: {exitCode: 1, reason: Error, startedAt: '2025-03-04T08:00:05Z', finishedAt: '2025-03-04T09:30:00Z'}
  conditions:
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-04T08:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T08:00:05Z'}
