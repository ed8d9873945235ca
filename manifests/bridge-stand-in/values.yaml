# The prefix of every resource name.
nameOverride: bridge

image:
  repository: localhost/bridge-stand-in
  tag: v2.3.0

orchestrator:
  # The stand-in has no leader election, so this is 0 or 1.
  replicas: 1

secrets:
  # A Secret whose keys become the orchestrator's environment.
  existingSecret: ""

# Whose labels the workers wear, as in a workload file.
workload:
  labels: [app.kubernetes.io/managed-by=bridge-orchestrator, bridge.role, bridge.worker_id]
  roleLabel: bridge.role
  roles: [session, proxy]

# Does nothing for a test. Each worker has a sidecar first, runs under an init program, serves HTTPS, is probed every
# 10 s, and exits at once at SIGTERM. The orchestrator runs in another namespace. It deletes a worker of the first role
# the moment that a container exits, and never deletes any other.
uncooperative: false

worker:
  # Another image for the workers alone.
  image: ""
  # The workers of each role, unless replicas has a number for that role.
  poolSize: 1
  replicas: {}
  probes:
    enabled: true
    livenessPeriodSeconds: 10
