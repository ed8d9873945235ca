apiVersion: v1
kind: Pod
metadata: {name: orchestrator}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: absent}}]
  containers:
    - name: main
      image: localhost/bridge-stand-in:v2.3.0
      securityContext:
        runAsNonRoot: true
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
        seccompProfile: {type: RuntimeDefault}
