apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: recordings}
spec:
  storageClassName: some-cloud
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: Pod
metadata:
  name: worker
  labels: {app: own-drain}
spec:
  restartPolicy: Never
  volumes: [{name: recordings, persistentVolumeClaim: {claimName: recordings}}]
  containers:
    - name: main
      image: localhost/bridge-stand-in:v2.3.0
      # It writes to the volume before it serves.
      args: [fill-disk, "-exit-code=0"]
      volumeMounts: [{name: recordings, mountPath: /scratch}]
      readinessProbe: {httpGet: {path: /readyz, port: 8080}, periodSeconds: 1, failureThreshold: 1}
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
