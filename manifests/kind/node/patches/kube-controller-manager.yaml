# A busy machine must not restart it.
spec:
  containers:
    - name: kube-controller-manager
      startupProbe: null
      livenessProbe: null
      readinessProbe: null
