apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [shop.example.com]
  rules:
    - to: [{ service: web }]
  tests:
    - request: { url: "http://shop.example.com/", from: shop/Deployment/gone }
      expect: { service: web }
