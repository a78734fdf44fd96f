apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
  annotations: { networking.istio.io/exportTo: . }
spec: { ports: [{ name: http, port: 80 }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - route: [{ destination: { host: cart } }]
