# The operator is real. Its Pods run the stand-in's worker, since Ray's image is gigabytes from a registry.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: pool
  annotations: {ray.io/overwrite-container-cmd: "true"}
spec:
  headGroupSpec:
    rayStartParams: {}
    template: &template
      spec:
        restartPolicy: Never
        automountServiceAccountToken: false
        containers:
          - name: ray
            image: localhost/bridge-stand-in:v2.3.0
            command: [/bridge-stand-in]
            args: [worker]
            # The operator adds a port named metrics on 8080 unless there is one.
            ports: [{name: metrics, containerPort: 8080}]
            readinessProbe: {httpGet: {path: /readyz, port: 8080}, periodSeconds: 1, timeoutSeconds: 2}
            securityContext:
              runAsNonRoot: true
              allowPrivilegeEscalation: false
              capabilities: {drop: [ALL]}
              seccompProfile: {type: RuntimeDefault}
  workerGroupSpecs:
    - {groupName: small, replicas: 1, minReplicas: 1, maxReplicas: 1, rayStartParams: {}, template: *template}
    - {groupName: large, replicas: 2, minReplicas: 2, maxReplicas: 2, rayStartParams: {}, template: *template}
