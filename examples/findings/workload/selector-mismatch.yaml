apiVersion: apps/v1
kind: Deployment
metadata: { name: cart, namespace: shop }
spec:
  selector: { matchLabels: { app: cart } }
  template:
    metadata: { labels: { app: basket } }
    spec: { containers: [{ name: cart, image: "cart:1.0" }] }
