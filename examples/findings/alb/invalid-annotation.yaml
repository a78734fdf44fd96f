apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/listen-ports: "80, 443"
spec:
  ingressClassName: alb
  defaultBackend:
    service: { name: web, port: { number: 80 } }
