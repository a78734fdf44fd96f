apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: cart, namespace: shop }
spec:
  parentRefs: [{ group: "", kind: Service, name: carts }]
  rules:
    - backendRefs: [{ name: web, port: 80 }]
