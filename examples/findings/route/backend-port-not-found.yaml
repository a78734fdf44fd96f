apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: partners, namespace: shop }
spec:
  parentRefs: [{ name: partners }]
  rules:
    - backendRefs: [{ name: web, port: 8080 }]
