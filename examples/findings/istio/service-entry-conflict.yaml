apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: { name: payments, namespace: shop }
spec:
  hosts: [payments.example.net]
  resolution: DNS
  ports: [{ name: tls, number: 443, protocol: TLS }]
---
apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: { name: payments-http, namespace: shop }
spec:
  hosts: [payments.example.net]
  resolution: DNS
  ports: [{ name: http, number: 443, protocol: HTTP }]
