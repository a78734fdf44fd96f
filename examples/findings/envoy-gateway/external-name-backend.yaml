apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: blog, namespace: shop }
spec:
  parentRefs: [{ name: public }]
  hostnames: [blog.example.com]
  rules:
    - backendRefs: [{ name: blog, port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: blog, namespace: shop }
spec: { type: ExternalName, externalName: blog.content.svc.cluster.local, ports: [{ port: 80 }] }
