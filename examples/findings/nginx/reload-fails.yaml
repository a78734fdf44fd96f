apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: docs, namespace: shop }
spec:
  ingressClassName: nginx
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /docs
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
          - path: /docs/
            pathType: Prefix
            backend: { service: { name: web-next, port: { number: 80 } } }
