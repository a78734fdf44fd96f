# The staff's portal, on ingress-nginx: a rewrite behind a login, and a canary of the start page.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: staff
  namespace: shop
spec:
  ingressClassName: nginx
  rules:
    - host: staff.example.net
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  number: 80
---
# It names its port, as `outlet` has web-next:80 for itself, and a canary needs a Service and port of its own.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: staff-next
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/canary: "true"
    nginx.ingress.kubernetes.io/canary-by-header: x-beta
    nginx.ingress.kubernetes.io/canary-weight: "20"
spec:
  ingressClassName: nginx
  rules:
    - host: staff.example.net
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web-next
                port:
                  name: http
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: staff-admin
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /back-office/$2
    nginx.ingress.kubernetes.io/auth-url: https://login.example.net/verify
spec:
  ingressClassName: nginx
  rules:
    - host: staff.example.net
      http:
        paths:
          - path: /admin(/|$)(.*)
            pathType: ImplementationSpecific
            backend:
              service:
                name: web
                port:
                  name: http
