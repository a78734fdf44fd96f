apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: admin, namespace: istio-system }
spec:
  selector: { istio: ingressgateway }
  servers:
    - { port: { name: http, number: 9000, protocol: HTTP }, hosts: [admin.example.com] }
