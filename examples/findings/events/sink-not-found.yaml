apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 * * *"
  sink: { ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: mailer } }
