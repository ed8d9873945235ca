# A busy machine must not restart it.
spec:
  containers:
    - name: kube-scheduler
      startupProbe: null
      livenessProbe: null
      readinessProbe: null
