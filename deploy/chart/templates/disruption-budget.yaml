apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "signalbox.selector" . | nindent 6 }}
