about: A login guards the paths of its own Ingress. A faulty one closes them with 503.
answeredBy: ingress-nginx dbb11b9 with nginx 1.22.1
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/public/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /public/a }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/public/../x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /public/../x }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/.well-known/acme-challenge/t } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /.well-known/acme-challenge/t }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/staff } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /staff }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/half } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /half }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/rel } }
    expect: { outcome: RESPOND, status: 503 }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: nginx }
spec: { controller: k8s.io/ingress-nginx }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { selector: { app: admin }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: admin, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: admin } }
  template:
    metadata: { labels: { app: admin } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
---
apiVersion: v1
kind: Secret
metadata: { name: staff, namespace: shop }
stringData: { auth: placeholder }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: relative
  namespace: shop
  annotations: { nginx.ingress.kubernetes.io/auth-url: /oauth2/auth }
  creationTimestamp: "2025-06-05T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths: [{ path: /rel, pathType: Prefix, backend: { service: { name: admin, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: staff
  namespace: shop
  annotations: { nginx.ingress.kubernetes.io/auth-type: basic, nginx.ingress.kubernetes.io/auth-secret: staff }
  creationTimestamp: "2025-06-03T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths: [{ path: /staff, pathType: Prefix, backend: { service: { name: admin, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: open, namespace: shop, creationTimestamp: "2025-06-02T09:00:00Z" }
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths: [{ path: /public, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: half
  namespace: shop
  annotations: { nginx.ingress.kubernetes.io/auth-secret: staff }
  creationTimestamp: "2025-06-04T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths: [{ path: /half, pathType: Prefix, backend: { service: { name: admin, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/auth-url: https://sso.example.com/verify
    nginx.ingress.kubernetes.io/auth-signin: https://sso.example.com/start
  creationTimestamp: "2025-06-01T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
          - path: /.well-known/acme-challenge
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
