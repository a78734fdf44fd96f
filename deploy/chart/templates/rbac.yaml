apiVersion: v1
kind: ServiceAccount
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "signalbox.clusterName" . }}
  labels: {{- include "signalbox.labels" . | nindent 4 }}
rules:
  {{- range concat (.Files.Get "reads.yaml" | fromYaml).rules .Values.rbac.extraReads }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: {{ include "signalbox.readVerbs" $ }}
  {{- end }}
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  {{- if .Values.impersonation.enabled }}
  {{- range $resource := list "users" "groups" }}
  - apiGroups: [""]
    resources: [{{ $resource }}]
    verbs: [impersonate]
    {{- with get $.Values.impersonation $resource }}
    resourceNames: {{ toJson . }}
    {{- end }}
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "signalbox.clusterName" . }}
  labels: {{- include "signalbox.labels" . | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "signalbox.clusterName" . }}
subjects: {{- include "signalbox.subjects" . | nindent 2 }}
---
# The history of changes is kept in Secrets of this namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list{{ if not .Values.readOnly }}, create, update, delete{{ end }}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "signalbox.name" . }}
subjects: {{- include "signalbox.subjects" . | nindent 2 }}
{{- with .Values.bgp.secretsNamespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "signalbox.clusterName" $ }}
  namespace: {{ quote . }}
  labels: {{- include "signalbox.labels" $ | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: {{ include "signalbox.readVerbs" $ }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "signalbox.clusterName" $ }}
  namespace: {{ quote . }}
  labels: {{- include "signalbox.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "signalbox.clusterName" $ }}
subjects: {{- include "signalbox.subjects" $ | nindent 2 }}
{{- end }}
