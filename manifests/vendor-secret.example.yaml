# A starting point for `argohealth run --secret FILE`. It goes with vendor-values.example.yaml.
# We have never run the vendor's chart. The key names come from "Britive Bridge/v2/" in britive/onboarding on GitHub.
# Copy this file out of the repository and replace the placeholders. Never commit the copy.
apiVersion: v1
kind: Secret
metadata:
  # There is no namespace here, so the run uses the chart's.
  name: bridge-secrets
type: Opaque
stringData:
  # Make it with `openssl rand -base64 32`. Keep it for as long as you keep the database.
  BRIDGE_ENCRYPTION_KEY_B64: REPLACE-encryption-key
  # Make each of these two with `openssl rand -hex 32`.
  BRIDGE_CLUSTER_TOKEN: REPLACE-cluster-token
  BRIDGE_HOST_KEY_SEED: REPLACE-host-key-seed
  # The token of a broker pool in your tenant.
  BRITIVE_BROKER_AUTH_TOKEN: REPLACE-broker-token

  # These six names come from the vendor's ECS template. Its Kubernetes text gives only their prefix.
  # Their values for the bundled PostgreSQL are not confirmed. Look them up in the output of `helm template`.
  # Replace the host with the name of the bundled database's Service.
  BRIDGE_DATASTORE_HOST: postgres.example.com
  # This is PostgreSQL's usual port. Keep the quotes, because stringData takes only strings.
  BRIDGE_DATASTORE_PORT: "5432"
  # The ECS template uses this user and this database name.
  BRIDGE_DATASTORE_USER: bridge
  BRIDGE_DATASTORE_NAME: bridge
  # Use `require` if the database serves TLS, and `disable` if it does not.
  BRIDGE_DATASTORE_SSLMODE: REPLACE-ssl-mode
  # This must match the password that the database starts with.
  BRIDGE_DATASTORE_PASSWORD: REPLACE-database-password
