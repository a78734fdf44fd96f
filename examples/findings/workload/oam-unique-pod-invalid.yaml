apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  namespace: shop
  labels: { definition.oam.dev/unique-pod: revision }
spec:
  selector: { matchLabels: { app: cart } }
  template:
    metadata: { labels: { app: cart } }
    spec:
      containers:
        - { name: cart, image: "cart:1.0" }
