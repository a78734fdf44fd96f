apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: Host(`shop.example.com`)
      services: [{ name: web, port: 80 }]
