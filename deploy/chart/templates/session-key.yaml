{{- if not .Values.sessionKeySecret }}
{{- $existing := lookup "v1" "Secret" .Release.Namespace (include "signalbox.name" .) }}
apiVersion: v1
kind: Secret
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
data:
  sessionKey: {{ dig "data" "sessionKey" (randAlphaNum 48 | b64enc) $existing | quote }}
{{- end }}
