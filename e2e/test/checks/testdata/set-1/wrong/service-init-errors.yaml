apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels:
    app.kubernetes.io/name: app
spec:
  restartPolicy: Always
  nodeName: node-1
  initContainers:
  - {name: migrate, image: 'registry.example.com/migrate:1.4'}
  containers:
  - {name: app, image: 'registry.example.com/app:1.4'}
status:
  phase: Pending
  startTime: '2026-01-01T10:00:00Z'
  conditions:
  - {type: PodReadyToStartContainers, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  - {type: Initialized, status: 'False', lastTransitionTime: '2026-01-01T10:00:05Z'}
  - {type: Ready, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: ContainersNotReady}
  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-01-01T10:42:00Z', reason: ContainersNotReady}
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T10:00:00Z'}
  initContainerStatuses:
  - {name: migrate, image: 'registry.example.com/migrate:1.4', imageID: '', ready: false, started: false, restartCount: 3, state: {waiting: {reason: CrashLoopBackOff, message: back-off 40s restarting failed container}}, lastState: {terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T10:00:05Z', finishedAt: '2026-01-01T10:42:00Z'}}}
  containerStatuses:
  - {name: app, image: 'registry.example.com/app:1.4', imageID: '', ready: false, started: false, restartCount: 0, state: {waiting: {reason: PodInitializing}}, lastState: {}}
