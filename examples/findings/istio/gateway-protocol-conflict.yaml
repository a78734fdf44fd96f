apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: tunnel, namespace: istio-system }
spec:
  selector: { istio: ingressgateway }
  servers:
    - { port: { name: tcp, number: 80, protocol: TCP }, hosts: [db.example.net] }
