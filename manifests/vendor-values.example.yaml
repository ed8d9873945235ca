# A starting point for a one-node kind cluster. Copy this file and vendor-secret.example.yaml, fill them in, and run:
#   argohealth run --chart oci://registry-1.docker.io/britive/bridge-chart --chart-version 2.1.0 \
#     --values FILE --secret FILE
# We have never run the vendor's chart. Check these keys against `helm show values` for your chart version.
# The chart's keys come from "Britive Bridge/v2/kubernetes/README.md" in the GitHub repository britive/onboarding.
# That text describes chart 2.1.1. We could not read the values example that it names.
image:
  repository: britive/bridge
  # This image goes with chart 2.1.0. Without a tag you get `latest`.
  tag: v2.3.0
orchestrator:
  # A ReadWriteOnce claim allows only one.
  replicas: 1
recordings:
  mode: pvc
  pvc:
    # The install fails without a class name. Any name binds in our kind cluster.
    storageClassName: standard
    # kind has no ReadWriteMany storage.
    accessMode: ReadWriteOnce
config:
  # Bridge needs a tenant and one enabled protocol to start.
  # The text that we read names no chart key for the tenant. It names `config.protocols` but not its shape.
  # So both are set through `extraConfig`, with the keys of Bridge's own configuration file.
  # Not confirmed: that these win over what the chart writes, or that the chart installs without its own keys.
  # If `helm show values` lists keys for them, use those instead.
  extraConfig:
    server:
      auth:
        britive:
          # Replace this with your tenant's subdomain, not its whole host name.
          tenant: your-tenant
    ssh:
      # Browser mode uses the web port, so it needs no other Service port.
      browser:
        enabled: true
postgres:
  # The bundled database is meant for trials.
  # Not confirmed: its Service name, its storage keys, and where it gets its password with an existing Secret.
  enabled: true
secrets:
  # The name of the Secret in the file that you give to --secret.
  # With this set, the database settings come from that Secret and `datastore.*` has no effect.
  existingSecret: bridge-secrets
