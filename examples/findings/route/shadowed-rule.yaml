apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { prefix: /api } }]
      route: [{ destination: { host: web } }]
    - match: [{ uri: { prefix: /api/cart } }]
      route: [{ destination: { host: cart, port: { number: 8080 } } }]
