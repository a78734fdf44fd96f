apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [shop.example.com]
  rules:
    - { path: { prefix: / }, to: [{ service: web }] }
    - { path: { prefix: /cart }, to: [{ service: cart }] }
