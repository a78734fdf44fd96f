apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [shop.example.com]
  rules:
    - { path: { exact: /cart }, to: [{ service: cart }] }
    - to: [{ service: web }]
  tests:
    - request: { url: "http://shop.example.com/cart/items" }
      expect: { service: cart }
