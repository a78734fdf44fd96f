about: Middlewares change the path that the backend gets.
answeredBy: Traefik 3.7.1 with kube-apiserver 1.34.3
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /, headers: { x-forwarded-prefix: /api } }
  - ask: { request: { url: http://shop.example.com/apis/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /s/x, headers: { x-forwarded-prefix: /api } }
  - ask: { request: { url: http://shop.example.com/api/v1/x/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /v1/x/, headers: { x-forwarded-prefix: /api } }
  - ask: { request: { url: http://shop.example.com/other } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /other }
  - ask: { request: { url: http://api.example.com/api/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: /in/x, headers: { x-forwarded-prefix: /api } }
  - ask: { request: { url: http://api.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: /in, headers: { x-forwarded-prefix: /api } }
  - ask: { request: { url: http://www.example.com/api/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: www.example.com, path: /in/api/x }
  - ask: { request: { url: http://admin.example.com/docs/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: admin.example.com, path: /index.html, headers: { x-replaced-path: /docs/x } }
  - ask: { request: { url: http://admin.example.com/app/7/a-b-c } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: admin.example.com, path: /a_b_c/of/7 }
  - ask: { request: { url: http://admin.example.com/app/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: admin.example.com, path: /app/x }
  - ask: { request: { url: http://admin.example.com/one/two } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: admin.example.com, path: /in/two, headers: { x-replaced-path: /one/two } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: traefik, namespace: traefik }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: traefik } }
  template:
    metadata: { labels: { app.kubernetes.io/name: traefik } }
    spec:
      containers:
        - name: traefik
          image: traefik:v3.7.1
          args:
            - --entryPoints.web.address=:8000/tcp
            - --entryPoints.websecure.address=:8443/tcp
            - --entryPoints.websecure.http.tls=true
            - --providers.kubernetescrd
          ports: [{ name: web, containerPort: 8000 }, { name: websecure, containerPort: 8443 }]
---
apiVersion: v1
kind: Service
metadata: { name: traefik, namespace: traefik }
spec:
  type: LoadBalancer
  selector: { app.kubernetes.io/name: traefik }
  ports: [{ name: web, port: 80, targetPort: web }, { name: websecure, port: 443, targetPort: websecure }]
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip, namespace: shop }
spec: { stripPrefix: { prefixes: [/api, /api/v1] } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: add, namespace: shop }
spec: { addPrefix: { prefix: /in } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: fixed, namespace: shop }
spec: { replacePath: { path: /index.html } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: regex, namespace: shop }
spec: { replacePathRegex: { regex: "^/app/(?P<id>[0-9]+)/(.*)", replacement: "/${2}/of/${id}" } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: every, namespace: shop }
spec: { replacePathRegex: { regex: "-", replacement: _ } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: greedy-name, namespace: shop }
spec: { replacePathRegex: { regex: ^/(\w+)/(\w+), replacement: /in$1_old/$2 } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: both, namespace: shop }
spec: { chain: { middlewares: [{ name: strip }, { name: add }] } }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: main, namespace: shop }
spec:
  routes:
    - kind: Rule
      match: Host(`shop.example.com`)
      middlewares: [{ name: strip }]
      services: [{ name: web, port: 80 }]
    - kind: Rule
      match: Host(`api.example.com`)
      middlewares: [{ name: both }]
      services: [{ name: web, port: 80 }]
    - kind: Rule
      match: Host(`www.example.com`)
      middlewares: [{ name: add }, { name: strip }]
      services: [{ name: web, port: 80 }]
    - kind: Rule
      match: Host(`admin.example.com`) && PathPrefix(`/docs`)
      middlewares: [{ name: fixed }]
      services: [{ name: web, port: 80 }]
    - kind: Rule
      match: Host(`admin.example.com`) && PathPrefix(`/app`)
      middlewares: [{ name: regex }, { name: every }]
      services: [{ name: web, port: 80 }]
    - kind: Rule
      match: Host(`admin.example.com`)
      middlewares: [{ name: greedy-name }]
      services: [{ name: web, port: 80 }]
