apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { regex: ".{0,30}|.*q.{30}" } }]
      directResponse: { status: 403 }
    - route: [{ destination: { host: web } }]
