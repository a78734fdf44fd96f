about: A rewrite replaces the whole path, and works on the decoded one.
answeredBy: ingress-nginx dbb11b9 with nginx 1.22.1
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/orders/7?full=1 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /orders/7, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/API/Orders } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /Orders, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/apiary } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /apiary, absentHeaders: [x-forwarded-prefix] }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api//a/./b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a/b, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/a%20b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a%20b, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/a%2Fb } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a/b, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/%41%3F%2B } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /A%3F+, headers: { x-forwarded-prefix: /api } }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api/caf%C3%A9 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /caf%C3%A9, headers: { x-forwarded-prefix: /api } }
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
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations: { nginx.ingress.kubernetes.io/x-forwarded-prefix: /shop }
  creationTimestamp: "2025-06-02T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: api
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /$2
    nginx.ingress.kubernetes.io/x-forwarded-prefix: /api
  creationTimestamp: "2025-06-01T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /api(/|$)(.*)
            pathType: ImplementationSpecific
            backend: { service: { name: api, port: { number: 80 } } }
