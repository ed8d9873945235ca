# yaml-language-server: $schema=schema.json
# Britive Bridge's session and proxy workers.
name: bridge
labels: [app.kubernetes.io/managed-by=bridge-orchestrator, bridge.role, bridge.worker_id]
roleLabel: bridge.role
roles: [session, proxy]
owner: {apiVersion: v1, kind: ConfigMap}
standingPool: true
readinessProbe: true
