apiVersion: sources.knative.dev/v1
kind: SinkBinding
metadata: { name: checkout, namespace: shop }
spec:
  subject: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
