apiVersion: apps/v1
kind: Deployment
metadata: { name: web-next, namespace: shop }
spec:
  selector: { matchLabels: { app: web, track: next } }
  template:
    metadata: { labels: { app: web, track: next } }
    spec:
      containers:
        - { name: web, image: "web:1.0", ports: [{ name: http, containerPort: 8080 }] }
