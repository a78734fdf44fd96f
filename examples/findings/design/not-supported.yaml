apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: ingress
  hosts: [shop.example.com]
  rules:
    - { when: { header: x-beta, exact: "1" }, to: [{ service: web }] }
