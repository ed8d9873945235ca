controller:
  resources: &small
    limits: {memory: 1Gi}
server:
  resources: *small
# The end.
