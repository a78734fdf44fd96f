apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 * * *"
  sink: { uri: /digest }
