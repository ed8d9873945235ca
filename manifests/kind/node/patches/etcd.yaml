# A busy machine must not restart it.
spec:
  containers:
    - name: etcd
      startupProbe: null
      livenessProbe: null
      readinessProbe: null
      env:
        - {name: GOGC, value: "400"}
