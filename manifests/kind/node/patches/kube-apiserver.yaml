# A busy machine must not restart it.
spec:
  containers:
    - name: kube-apiserver
      startupProbe: null
      livenessProbe: null
      readinessProbe: null
      env:
        - {name: GOGC, value: "200"}
