# yaml-language-server: $schema=schema.json
# The workers of a RayCluster. Each worker group is a role; e2e/test/workloads/kuberay names two and installs the operator.
name: kuberay
labels: [ray.io/node-type=worker]
roleLabel: ray.io/group
owner: {apiVersion: ray.io/v1, kind: RayCluster}
readinessProbe: true
