apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: secure, namespace: istio-system }
spec:
  selector: { istio: ingressgateway }
  servers:
    - { port: { name: https, number: 443, protocol: HTTPS }, hosts: [shop.example.com] }
