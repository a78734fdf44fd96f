apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: api, namespace: shop }
spec:
  stripPrefix: { prefixes: [/api] }
  addPrefix: { prefix: /v1 }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  routes:
    - match: Host(`shop.example.com`)
      middlewares: [{ name: api }]
      services: [{ name: web, port: 80 }]
