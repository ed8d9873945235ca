{{- define "bridge.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag }}
{{- end }}

{{- define "bridge.securityContext" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "bridge.workerSpec" -}}
restartPolicy: Never
automountServiceAccountToken: false
enableServiceLinks: false
containers:
  - name: worker
    image: {{ .Values.worker.image | default (include "bridge.image" .) | quote }}
    imagePullPolicy: IfNotPresent
    args: [worker]
    ports: [{name: http, containerPort: 8080}]
    {{- include "bridge.securityContext" . | nindent 4 }}
    {{- if .Values.worker.probes.enabled }}
    startupProbe:
      httpGet: {path: /livez, port: http}
      periodSeconds: 1
      timeoutSeconds: 10
      failureThreshold: 120
    readinessProbe:
      httpGet: {path: /readyz, port: http}
      periodSeconds: 1
      timeoutSeconds: 10
      failureThreshold: 1
    livenessProbe:
      httpGet: {path: /livez, port: http}
      periodSeconds: {{ .Values.worker.probes.livenessPeriodSeconds }}
      timeoutSeconds: 10
    {{- end }}
{{- end }}

{{- define "bridge.pools" -}}
{{- $pools := list }}
{{- range $role, $replicas := .Values.worker.replicas }}
{{- $pools = append $pools (dict "role" $role "replicas" $replicas "spec" (include "bridge.workerSpec" $ | fromYaml)) }}
{{- end }}
{{- toJson $pools }}
{{- end }}
