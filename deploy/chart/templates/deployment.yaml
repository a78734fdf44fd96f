{{- if and .Values.impersonation.enabled (not .Values.oidc.issuer) }}
{{- fail "impersonation.enabled is only for single sign-on: set oidc.issuer too." }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "signalbox.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "signalbox.labels" . | nindent 8 }}
      {{- if .Values.metrics.enabled }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9420"
      {{- end }}
    spec:
      serviceAccountName: {{ include "signalbox.name" . }}
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "signalbox.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: signalbox
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - serve
            - --login
            - --host=0.0.0.0
            - --port=8420
            - --namespace={{ .Release.Namespace }}
            {{- if .Values.metrics.enabled }}
            - --metrics-port=9420
            {{- end }}
            {{- if .Values.readOnly }}
            - --read-only
            {{- end }}
            {{- with .Values.publicUrl }}
            - {{ printf "--public-url=%s" . | quote }}
            {{- end }}
            {{- range .Values.share }}
            - {{ printf "--share=%s" . | quote }}
            {{- end }}
            {{- with .Values.oidc }}
            {{- if .issuer }}
            {{- $_ := required "Single sign-on needs publicUrl." $.Values.publicUrl }}
            - {{ printf "--oidc-issuer=%s" .issuer | quote }}
            - {{ printf "--oidc-client-id=%s" (include "signalbox.clientId" .) | quote }}
            - {{ printf "--oidc-scopes=%s" .scopes | quote }}
            - {{ printf "--oidc-user-claim=%s" .userClaim | quote }}
            - {{ printf "--oidc-groups-claim=%s" .groupsClaim | quote }}
            - {{ printf "--oidc-prefix=%s" .prefix | quote }}
            {{- end }}
            {{- end }}
            {{- if .Values.impersonation.enabled }}
            - --impersonate
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: SIGNALBOX_SESSION_KEY
              valueFrom:
                secretKeyRef:
                  name: {{ .Values.sessionKeySecret | default (include "signalbox.name" .) }}
                  key: sessionKey
            {{- with .Values.oidc.clientSecretSecret }}
            - name: SIGNALBOX_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: {{ quote . }}, key: clientSecret}
            {{- end }}
            {{- if .Values.oidc.caConfigMap }}
            - {name: NODE_EXTRA_CA_CERTS, value: /etc/signalbox/oidc/ca.crt}
            {{- end }}
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8420}
            {{- if .Values.metrics.enabled }}
            - {name: metrics, containerPort: 9420}
            {{- end }}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            # Time for the pod to leave the Service before it stops taking requests.
            preStop:
              exec: {command: [sleep, "5"]}
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          {{- with .Values.oidc.caConfigMap }}
          volumeMounts:
            - {name: oidc-ca, mountPath: /etc/signalbox/oidc, readOnly: true}
      volumes:
        - name: oidc-ca
          configMap:
            name: {{ quote . }}
            items:
              - {key: {{ $.Values.oidc.caKey | default "ca.crt" | quote }}, path: ca.crt}
          {{- end }}
