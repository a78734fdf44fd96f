apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  routes:
    - match: Host(`shop.example.com`)
      priority: 10
      services: [{ name: web, port: 80 }]
    - match: PathPrefix(`/cart`)
      priority: 10
      middlewares: [{ name: strip }]
      services: [{ name: web, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip, namespace: shop }
spec:
  stripPrefix: { prefixes: [/cart] }
