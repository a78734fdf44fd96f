about: use-regex in one Ingress makes every path of its host a case-insensitive, open-ended regex. Another host is untouched.
answeredBy: ingress-nginx dbb11b9 with nginx 1.22.1
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/APPle } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /APPle }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/status/deep } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /status/deep }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/docs } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://shop.example.com/docs/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /docs/a }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/v1x0 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /v1x0 }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/img/12 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: billing, service: images, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /img/12 }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/img/12/x } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://api.example.com/apple } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://api.example.com/App } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://api.example.com/app/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: /app/x }
      delivery: REACHES
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: nginx }
spec: { controller: k8s.io/ingress-nginx }
---
apiVersion: v1
kind: Namespace
metadata: { name: billing }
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
metadata: { name: images, namespace: billing }
spec: { selector: { app: images }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: images, namespace: billing }
spec:
  replicas: 1
  selector: { matchLabels: { app: images } }
  template:
    metadata: { labels: { app: images } }
    spec: { containers: [{ name: app, image: example.com/app:1, ports: [{ containerPort: 8080 }] }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, namespace: shop, creationTimestamp: "2025-06-01T09:00:00Z" }
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /app, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
          - { path: /status, pathType: Exact, backend: { service: { name: api, port: { number: 80 } } } }
          - { path: /docs/, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
          - { path: /v1.0, pathType: Prefix, backend: { service: { name: api, port: { number: 80 } } } }
    - host: api.example.com
      http:
        paths: [{ path: /app, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: images
  namespace: billing
  annotations: { nginx.ingress.kubernetes.io/use-regex: "true" }
  creationTimestamp: "2025-06-02T09:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /img/[0-9]+$
            pathType: ImplementationSpecific
            backend: { service: { name: images, port: { number: 80 } } }
