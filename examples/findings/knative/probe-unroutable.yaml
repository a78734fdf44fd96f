apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: knative
  hosts: [shop.example.com]
  rules:
    - { path: { prefix: /search }, to: [{ knativeService: search }] }
