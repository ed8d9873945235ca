apiVersion: v1
kind: Namespace
metadata:
  name: ray-system
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: kuberay-operator, namespace: ray-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kuberay-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kuberay-operator}
subjects:
  - {kind: ServiceAccount, name: kuberay-operator, namespace: ray-system}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: kuberay-operator, namespace: ray-system}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: kuberay-operator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kuberay-operator}
    spec:
      serviceAccountName: kuberay-operator
      containers:
        - name: operator
          image: localhost/kuberay-operator:v1.5.0
          # As in many charts. The loaded image runs all the same.
          imagePullPolicy: Always
          args: [--enable-leader-election=false]
          # The Pods hold no Ray, which the operator's own init container and probes would call.
          env:
            - {name: ENABLE_INIT_CONTAINER_INJECTION, value: "false"}
            - {name: ENABLE_PROBES_INJECTION, value: "false"}
