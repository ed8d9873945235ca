# The benchmark's baseline: kind's defaults. The node from source has no kindnet, so node/network.sh serves here too.
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
networking:
  disableDefaultCNI: true
