apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: secured, namespace: shop }
spec:
  chain: { middlewares: [{ name: secured }] }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  routes:
    - match: Host(`shop.example.com`)
      middlewares: [{ name: secured }]
      services: [{ name: web, port: 80 }]
