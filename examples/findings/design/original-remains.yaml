apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: outlet, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [outlet.example.com]
  rules:
    - to: [{ service: web }]
