apiVersion: apps/v1
kind: Deployment
metadata: {name: orchestrator}
spec:
  selector:
    matchLabels: {app: orchestrator}
  template:
    metadata:
      labels: {app: orchestrator}
    spec:
      containers:
        - {name: main, image: "localhost/bridge-stand-in:v2.3.0", args: [worker]}
