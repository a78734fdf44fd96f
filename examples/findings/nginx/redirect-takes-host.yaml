apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: old-blog
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/permanent-redirect: https://blog.example.com/
spec:
  ingressClassName: nginx
  rules:
    - host: www.example.com
      http:
        paths:
          - path: /blog
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
