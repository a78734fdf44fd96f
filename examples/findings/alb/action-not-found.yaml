apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/actions.closed: '{"type": "fixed-response", "fixedResponseConfig": {"statusCode": "410"}}'
spec:
  ingressClassName: alb
  defaultBackend:
    service: { name: close, port: { name: use-annotation } }
