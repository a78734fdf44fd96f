apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: internal, namespace: shop }
spec:
  gatewayClassName: example
  listeners:
    - { name: web, port: 8080, protocol: HTTP }
    - { name: metrics, port: 8080, protocol: TCP }
