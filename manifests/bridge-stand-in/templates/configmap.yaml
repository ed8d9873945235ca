# The orchestrator makes this ConfigMap the owner of every worker.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Values.nameOverride }}
data:
  pools.json: {{ include "bridge.pools" . | quote }}
