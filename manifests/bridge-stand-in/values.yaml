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

worker:
  # Another image for the workers alone.
  image: ""
  replicas:
    session: 1
    proxy: 1
  probes:
    enabled: true
    livenessPeriodSeconds: 10
