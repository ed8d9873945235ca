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

{{- define "bridge.uncooperativeSpec" -}}
restartPolicy: Never
automountServiceAccountToken: false
containers:
  - name: sidecar
    image: {{ include "bridge.image" . | quote }}
    args: [worker, "-listen=:9090"]
    {{- include "bridge.securityContext" . | nindent 4 }}
  - name: worker
    image: {{ include "bridge.image" . | quote }}
    args: [wrap, uncooperative]
    {{- include "bridge.securityContext" . | nindent 4 }}
    readinessProbe:
      httpGet: {path: /readyz, port: 8080, scheme: HTTPS}
    livenessProbe:
      httpGet: {path: /livez, port: 8080, scheme: HTTPS}
{{- end }}

{{- define "bridge.pools" -}}
{{- $pools := list }}
{{- $spec := include (ternary "bridge.uncooperativeSpec" "bridge.workerSpec" .Values.uncooperative) . | fromYaml }}
{{- range $i, $role := .Values.workload.roles }}
{{- $labels := dict }}
{{- range $.Values.workload.labels }}
{{- $parts := splitn "=" 2 . }}
{{- $_ := set $labels $parts._0 ($parts._1 | default "") }}
{{- end }}
{{- if $role }}
{{- $_ := set $labels $.Values.workload.roleLabel $role }}
{{- end }}
{{- $name := regexReplaceAll "[^a-z0-9]" (lower $role | default "worker") "-" }}
{{- $replicas := dig $role $.Values.worker.poolSize $.Values.worker.replicas }}
{{- $deleteWhen := ternary (ternary "exited" "never" (eq $i 0)) "finished" $.Values.uncooperative }}
{{- $pools = append $pools (dict "name" $name "replicas" $replicas "labels" $labels "deleteWhen" $deleteWhen "spec" $spec) }}
{{- end }}
{{- toJson $pools }}
{{- end }}
