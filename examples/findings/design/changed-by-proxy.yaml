apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: status, namespace: shop }
spec:
  target: ingress
  ingressClass: nginx
  hosts: [shop.example.com]
  rules:
    - { path: { exact: /status }, to: [{ service: web }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cart
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/use-regex: "true"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /cart/[0-9]+
            pathType: ImplementationSpecific
            backend: { service: { name: cart, port: { number: 80 } } }
