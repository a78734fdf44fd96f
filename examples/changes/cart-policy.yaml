# Meant to let only the shop's own pods reach the example's cart. It keeps the gateway out as well.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: cart, namespace: shop }
spec:
  podSelector: { matchLabels: { app: cart } }
  ingress:
    - from: [{ podSelector: {} }]
