apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: partners, namespace: shop }
spec:
  parentRefs: [{ name: partners }]
  rules:
    - backendRefs: [{ name: blog, namespace: blog, port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: blog, namespace: blog }
spec: { ports: [{ name: http, port: 80 }] }
