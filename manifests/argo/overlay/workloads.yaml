# Ready as soon as possible, and neither restarted nor taken out of service because the machine is busy.
# Without a CPU request, Argo CD would get next to no CPU while the node starts many Pods.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: argocd-application-controller
spec:
  template:
    spec:
      containers:
        - name: argocd-application-controller
          resources: {requests: {cpu: 200m}}
          # Each reload of its cache makes much garbage on a small heap.
          env:
            - {name: GOGC, value: "400"}
          readinessProbe: {initialDelaySeconds: 0, periodSeconds: 1, timeoutSeconds: 10, failureThreshold: 60}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-server
spec:
  template:
    spec:
      containers:
        - name: argocd-server
          resources: {requests: {cpu: 50m}}
          readinessProbe: {initialDelaySeconds: 0, periodSeconds: 1, timeoutSeconds: 10, failureThreshold: 60}
          livenessProbe: null
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-repo-server
spec:
  template:
    spec:
      # It copies the program for plugins, of which there are none.
      initContainers: null
      containers:
        - name: argocd-repo-server
          resources: {requests: {cpu: 50m}}
          readinessProbe: {initialDelaySeconds: 0, periodSeconds: 1, timeoutSeconds: 10, failureThreshold: 60}
          livenessProbe: null
          env:
            - {name: ARGOCD_GPG_ENABLED, value: "false"}
          # Only a cluster with a route out has it.
          envFrom:
            - secretRef: {name: argohealth-proxy, optional: true}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argocd-redis
spec:
  template:
    spec:
      initContainers: null
      containers:
        - name: redis
          resources: {requests: {cpu: 20m}}
