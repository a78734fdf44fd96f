apiVersion: apps/v1
kind: Deployment
metadata: { name: reports, namespace: shop }
spec:
  selector: { matchLabels: { app: reports } }
  template:
    metadata: { labels: { app: reports } }
    spec:
      containers:
        - { name: reports, image: "reports:1.0", env: [{ name: DATABASE_URL, value: "postgres://db:5432/shop" }] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: db, namespace: shop }
spec:
  podSelector: { matchLabels: { app: db } }
  ingress:
    - from: [{ podSelector: { matchLabels: { app: web } } }]
