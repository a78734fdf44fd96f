apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: blog }
spec:
  routes:
    - match: Host(`shop.example.com`)
      services: [{ name: web, namespace: shop, port: 80 }]
