# A starting point for `argohealth run --chart ... --values FILE --secret FILE`.
# The keys come from Britive's public documentation. We have never run the vendor's
# chart, so add what its documentation requires for your tenant.
image:
  repository: britive/bridge
  # The chart's default is `latest`. This is the image that goes with chart 2.1.0.
  tag: v2.3.0
orchestrator:
  replicas: 1
secrets:
  # The name of the Secret in the file that you give to --secret.
  existingSecret: bridge-secrets
postgres:
  enabled: true
