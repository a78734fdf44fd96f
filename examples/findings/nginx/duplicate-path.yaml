apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: status, namespace: shop }
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /status
            pathType: Exact
            backend: { service: { name: web-next, port: { number: 80 } } }
