apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: gateway, namespace: istio-system }
spec:
  podSelector: { matchLabels: { istio: ingressgateway } }
  ingress:
    - ports: [{ port: https }] # the name of the Service's port
