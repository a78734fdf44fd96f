{{- define "signalbox.name" -}}
{{- ternary .Release.Name (printf "%s-signalbox" .Release.Name) (contains "signalbox" .Release.Name) | trunc 63 | trimSuffix "-" -}}
{{- end -}}

{{/* For objects outside the release's namespace, which two releases of one name must not share. */}}
{{- define "signalbox.clusterName" -}}
{{ include "signalbox.name" . }}:{{ .Release.Namespace }}
{{- end -}}

{{- define "signalbox.selector" -}}
app.kubernetes.io/name: signalbox
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "signalbox.labels" -}}
{{ include "signalbox.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end -}}

{{- define "signalbox.metadata" -}}
name: {{ include "signalbox.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "signalbox.labels" . | nindent 2 }}
{{- end -}}

{{- define "signalbox.subjects" -}}
- kind: ServiceAccount
  name: {{ include "signalbox.name" . }}
  namespace: {{ .Release.Namespace | quote }}
{{- end -}}

{{/* Only a single sign-on user who is not impersonated has single objects read with the server's own account. */}}
{{- define "signalbox.readVerbs" -}}
{{- if and .Values.oidc.issuer (not .Values.impersonation.enabled) }}[get, list, watch]{{ else }}[list, watch]{{ end -}}
{{- end -}}

{{/* Helm reads a number in a values file as a float, which prints with an exponent and is exact only below 2^53. */}}
{{- define "signalbox.clientId" -}}
{{- $id := required "Single sign-on needs oidc.clientId." .clientId -}}
{{- if not (kindIs "float64" $id) -}}
{{ $id }}
{{- else if and (lt $id 9007199254740992.0) (eq $id (floor $id)) -}}
{{ int64 $id }}
{{- else -}}
{{ fail "Put oidc.clientId in quotes: as a number it loses digits." }}
{{- end -}}
{{- end -}}
