apiVersion: apps/v1
kind: Deployment
metadata: { name: cart, namespace: shop }
spec:
  selector: { matchLabels: { app: cart } }
  template:
    metadata:
      labels: { app: cart }
      annotations: { traffic.sidecar.istio.io/excludeOutboundPorts: 5000-5010 }
    spec:
      containers: [{ name: cart, image: "cart:1.0" }]
