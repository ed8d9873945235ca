apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2025-03-04T09:00:00Z'
  labels: {app: app}
  annotations: {helm.sh/hook: pre-upgrade, argocd.argoproj.io/ignore-restart-policy: 'true'}
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'registry.example.com/bridge:v2.3.0'}
  nodeName: node-1
status:
  phase: Running
  conditions:
  - {type: Initialized, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: ContainersReady, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2025-03-04T09:00:00Z'}
  startTime: '2025-03-04T09:00:00Z'
  containerStatuses:
  - name: main
    image: registry.example.com/bridge:v2.3.0
    imageID: ''
    ready: true
    restartCount: 0
    state:
      running: {startedAt: '2025-03-04T09:00:00Z'}
