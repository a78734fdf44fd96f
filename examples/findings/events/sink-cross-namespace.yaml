apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: reports }
spec:
  schedule: "0 8 * * *"
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer, namespace: shop } }
