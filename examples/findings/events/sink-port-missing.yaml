apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 * * *"
  sink: { ref: { apiVersion: v1, kind: Service, name: reports } }
---
apiVersion: v1
kind: Service
metadata: { name: reports, namespace: shop }
spec: { ports: [{ name: http, port: 8080 }] }
