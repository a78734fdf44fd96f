apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: partners, namespace: shop }
spec:
  parentRefs: [{ name: partners, sectionName: https }]
  rules:
    - backendRefs: [{ name: web, port: 80 }]
