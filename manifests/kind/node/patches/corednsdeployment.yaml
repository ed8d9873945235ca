spec:
  replicas: 1
  template:
    spec:
      containers:
        - name: coredns
          livenessProbe: null
          # It answers SERVFAIL until it has read the Services, which is as good as being unreachable.
          readinessProbe: null
