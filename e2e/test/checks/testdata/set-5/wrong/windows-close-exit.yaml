apiVersion: v1
kind: Pod
metadata:
  name: app-1
  namespace: bridge
  creationTimestamp: '2025-03-01T10:00:00Z'
  labels: {app: app}
spec:
  restartPolicy: Never
  containers:
  - {name: bridge, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
  os: {name: windows}
status:
  phase: Failed
  startTime: '2025-03-01T10:00:00Z'
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2025-03-01T10:00:05Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-01T10:00:00Z'}
  containerStatuses:
  - name: bridge
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: false
    started: false
    restartCount: 0
    state:
      terminated: {exitCode: -1073741510, reason: Error, startedAt: '2025-03-01T10:00:05Z', finishedAt: '2025-03-01T11:00:00Z'}
