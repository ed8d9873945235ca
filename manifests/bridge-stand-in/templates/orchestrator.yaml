{{- if gt (int .Values.orchestrator.replicas) 1 }}
{{- fail "the stand-in runs one orchestrator at most" }}
{{- end }}
{{- $name := printf "%s-orchestrator" .Values.nameOverride }}
{{- $namespace := .Release.Namespace }}
{{- if .Values.uncooperative }}
{{- $namespace = printf "%s-system" $namespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $namespace }}
---
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ $namespace }}
spec:
  replicas: {{ .Values.orchestrator.replicas }}
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $name }}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: {{ $name }}}
      annotations:
        checksum/pools: {{ include "bridge.pools" . | sha256sum }}
    spec:
      serviceAccountName: {{ $name }}
      containers:
        - name: orchestrator
          image: {{ include "bridge.image" . | quote }}
          imagePullPolicy: IfNotPresent
          args: [orchestrator, {{ .Release.Namespace | quote }}, {{ .Values.nameOverride | quote }}]
          {{- with .Values.secrets.existingSecret }}
          envFrom: [{secretRef: {name: {{ . | quote }}}}]
          {{- end }}
          {{- include "bridge.securityContext" . | nindent 10 }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ $namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch, create, delete]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $namespace }}}
