apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: istio
  hosts: [shop.example.com]
  rules:
    - to: [{ service: web }]
