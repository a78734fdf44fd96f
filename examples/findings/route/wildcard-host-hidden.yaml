apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: every-host, namespace: shop }
spec:
  hosts: ["*.example.com"]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { exact: /robots.txt } }]
      route: [{ destination: { host: web } }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { prefix: /cart } }]
      route: [{ destination: { host: cart, port: { number: 8080 } } }]
