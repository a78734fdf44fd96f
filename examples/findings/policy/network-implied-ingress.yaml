apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: db, namespace: shop }
spec:
  podSelector: { matchLabels: { app: db } }
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
