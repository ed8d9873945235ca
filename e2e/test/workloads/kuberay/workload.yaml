# yaml-language-server: $schema=../../../../manifests/workloads/schema.json
# Two worker groups under KubeRay's real operator. `make kuberay` fills build/ and runs this.
name: kuberay
labels: [ray.io/node-type=worker]
roleLabel: ray.io/group
roles: [small, large]
owner: {apiVersion: ray.io/v1, kind: RayCluster}
container: ray
standingPool: true
readinessProbe: true
install:
  manifests: [build/manifests, operator.yaml, raycluster.yaml]
