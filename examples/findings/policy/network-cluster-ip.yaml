apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web, namespace: shop }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Egress]
  egress:
    - to: [{ ipBlock: { cidr: 10.96.4.20/32 } }]
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
