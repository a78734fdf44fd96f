apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [shop.example.com]
  rules:
    - to: [{ service: web, percent: 90 }, { service: cart, percent: 20 }]
