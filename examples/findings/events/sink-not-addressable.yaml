apiVersion: sources.knative.dev/v1
kind: PingSource
metadata: { name: digest, namespace: shop }
spec:
  schedule: "0 8 * * *"
  sink: { ref: { apiVersion: apps/v1, kind: Deployment, name: mailer } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: mailer, namespace: shop }
spec:
  selector: { matchLabels: { app: mailer } }
  template:
    metadata: { labels: { app: mailer } }
    spec:
      containers:
        - { name: mailer, image: "mailer:1.0" }
