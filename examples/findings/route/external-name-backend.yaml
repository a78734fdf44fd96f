apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: partners, namespace: shop }
spec:
  parentRefs: [{ name: partners }]
  rules:
    - backendRefs: [{ name: blog, port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: blog, namespace: shop }
spec: { type: ExternalName, externalName: blog.example.org, ports: [{ name: http, port: 80 }] }
