about: "ImplementationSpecific is Prefix: whole segments, case-sensitive. Exact beats Prefix."
answeredBy: ingress-nginx dbb11b9 with nginx 1.22.1
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cart } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cart/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart/ }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cartoon } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cartoon }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/Cart } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /Cart }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cart/total } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart/total }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cart/total/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart/total/ }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/docs } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /docs }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/docs/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /docs/a }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/docs-old } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /docs-old }
      delivery: REACHES
  - ask: { request: { url: https://shop.example.com/cart } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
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
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cart, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: cart } }
  template:
    metadata: { labels: { app: cart } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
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
metadata: { name: docs, namespace: shop }
spec: { selector: { app: docs }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: docs, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: docs } }
  template:
    metadata: { labels: { app: docs } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, namespace: shop }
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
          - { path: /cart, pathType: Prefix, backend: { service: { name: cart, port: { number: 80 } } } }
          - { path: /cart/total, pathType: Exact, backend: { service: { name: api, port: { number: 80 } } } }
          - path: /docs
            pathType: ImplementationSpecific
            backend: { service: { name: docs, port: { number: 80 } } }
