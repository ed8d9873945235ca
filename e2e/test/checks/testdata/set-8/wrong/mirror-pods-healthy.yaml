apiVersion: v1
kind: Pod
metadata:
  name: shop-node-1
  namespace: bridge
  creationTimestamp: '2026-01-01T10:00:00Z'
  labels: {app.kubernetes.io/name: shop}
  annotations: {kubernetes.io/config.mirror: 5d2c1f0a, kubernetes.io/config.hash: 5d2c1f0a, kubernetes.io/config.source: file}
  ownerReferences:
  - {apiVersion: v1, kind: Node, name: node-1, controller: true, uid: 1d9a7c11-8e42-4b6f-a3c8-71f5e2b9d604}
spec:
  restartPolicy: Always
  nodeName: node-1
  containers:
  - {name: app, image: 'registry.example.com/bridge:v2.3.0'}
status:
  phase: Running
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
      waiting: {reason: CrashLoopBackOff}
    restartCount: 4
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T10:00:00Z', finishedAt: '2026-01-01T10:00:05Z'}
    image: registry.example.com/bridge:v2.3.0
    imageID: sha256:2222222222222222222222222222222222222222222222222222222222222222
