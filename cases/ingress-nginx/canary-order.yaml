about: A canary is chosen by its header, then by its cookie, then by weight.
answeredBy: ingress-nginx dbb11b9 with nginx 1.22.1
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends:
        - { namespace: shop, service: web, port: 80, percent: 80 }
        - { namespace: shop, service: web-next, port: 80, percent: 20 }
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { x-canary: always } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web-next, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { x-canary: never, cookie: beta=always } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { x-canary: Always } } }
    expect:
      outcome: FORWARD
      backends:
        - { namespace: shop, service: web, port: 80, percent: 80 }
        - { namespace: shop, service: web-next, port: 80, percent: 20 }
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { x-canary: maybe, cookie: a=1; beta=always } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web-next, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { cookie: beta=never } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { cookie: BETA=always } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web-next, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/, headers: { cookie: beta=1 } } }
    expect:
      outcome: FORWARD
      backends:
        - { namespace: shop, service: web, port: 80, percent: 80 }
        - { namespace: shop, service: web-next, port: 80, percent: 20 }
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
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
metadata: { name: web-next, namespace: shop }
spec: { selector: { app: web-next }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web-next, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: web-next } }
  template:
    metadata: { labels: { app: web-next } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: next
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/canary: "true"
    nginx.ingress.kubernetes.io/canary-by-header: X-Canary
    nginx.ingress.kubernetes.io/canary-by-cookie: beta
    nginx.ingress.kubernetes.io/canary-weight: "20"
  creationTimestamp: "2025-06-02T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths: [{ path: /, pathType: Prefix, backend: { service: { name: web-next, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, namespace: shop, creationTimestamp: "2025-06-01T09:00:00Z" }
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
