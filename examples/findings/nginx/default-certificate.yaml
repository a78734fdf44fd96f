apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: blog, namespace: shop }
spec:
  ingressClassName: nginx
  rules:
    - host: blog.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
  tls: [{ hosts: [www.example.com], secretName: www-tls }]
