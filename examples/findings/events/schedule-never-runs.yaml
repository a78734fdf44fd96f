apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 30 2 *"
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
