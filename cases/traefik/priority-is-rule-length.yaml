about: Without a priority, the route with the longer rule wins.
answeredBy: Traefik 3.7.1 with kube-apiserver 1.34.3
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api/me } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api/me }
  - ask: { request: { url: http://shop.example.com/apis } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /apis }
  - ask: { request: { url: http://api.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: legacy, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: / }
  - ask: { request: { url: http://api.example.com/docs/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: /docs/a }
  - ask: { request: { url: http://www.example.com/app/long/and/specific } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: legacy, port: 80, percent: 100 }]
      forwarded: { host: www.example.com, path: /app/long/and/specific }
  - ask: { request: { url: http://admin.example.com/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }]
      forwarded: { host: admin.example.com, path: /x }
  - ask: { request: { url: http://other.test/docs } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: other.test, path: /docs }
  - ask: { request: { url: http://other.test/ } }
    expect: { outcome: NO_ROUTE }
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
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: legacy, namespace: shop }
spec: { selector: { app: legacy }, ports: [{ name: http, port: 80 }] }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: main, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - { kind: Rule, match: Host(`shop.example.com`) && Path(`/api/me`), services: [{ name: web, port: 80 }] }
    - { kind: Rule, match: Host(`shop.example.com`) && PathPrefix(`/api`), services: [{ name: api, port: 80 }] }
    - { kind: Rule, match: Host(`api.example.com`), services: [{ name: cart, port: 80 }] }
    - { kind: Rule, match: "HostRegexp(`^[a-z]+\\.example\\.com$`)", services: [{ name: legacy, port: 80 }] }
    - { kind: Rule, match: PathPrefix(`/docs`), priority: 500, services: [{ name: web, port: 80 }] }
    - kind: Rule
      match: Host(`www.example.com`) && PathPrefix(`/app/long/and/specific`)
      priority: 1
      services: [{ name: api, port: 80 }]
    - { kind: Rule, match: Host(`admin.example.com`)  &&  PathPrefix(`/`), services: [{ name: cart, port: 80 }] }
    - { kind: Rule, match: Host(`admin.example.com`) && PathPrefix(`/x`), services: [{ name: web, port: 80 }] }
