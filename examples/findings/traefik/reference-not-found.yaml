apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  routes:
    - match: Host(`shop.example.com`)
      middlewares: [{ name: login }]
      services: [{ name: web, port: 80 }]
