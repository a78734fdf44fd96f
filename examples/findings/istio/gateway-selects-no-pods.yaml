apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: partners, namespace: istio-system }
spec:
  selector: { istio: ingress }
  servers:
    - { port: { name: http, number: 80, protocol: HTTP }, hosts: [partners.example.net] }
