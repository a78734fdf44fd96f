apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 * * *"
  contentType: application/json
  data: send the digest
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
