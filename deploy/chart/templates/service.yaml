apiVersion: v1
kind: Service
metadata: {{- include "signalbox.metadata" . | nindent 2 }}
spec:
  selector: {{- include "signalbox.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
