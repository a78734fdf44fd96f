apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "@every 1h"
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
