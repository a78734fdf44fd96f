about: Ingresses with paths of each type, drawn at random.
answeredBy: Traefik 3.7.1 (ports renumbered); kept where it agrees with the specification
route: /trace
questions:
  - ask: { request: { url: http://example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: / }
  - ask: { request: { url: http://www.example.com/docs } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://example.com/API/V1?debug=1&v=2 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
  - ask: { request: { url: http://example.com/?v=2&lang=de } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
  - ask: { request: { url: http://shop.example.org/docs } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://example.com/docs?lang=en&debug=1 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
  - ask: { request: { url: http://www.example.com/aDMIN } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://example.com/api/v2x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: /api/v2x }
  - ask: { request: { url: http://example.com/api/v1/x/y.png } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: /api/v1/x/y.png }
  - ask: { request: { url: http://example.com/api/v1 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: /api/v1 }
  - ask: { request: { url: http://example.com/api/v2/x?lang=de&v=2 } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
  - ask: { request: { url: http://example.com/api/v1/x/y.png?v=2&lang=en } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
  - ask: { request: { url: http://example.com/docs/x/y.png } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: /docs/x/y.png }
  - ask: { request: { url: http://example.com/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: /x }
  - ask: { request: { url: http://example.com/api/v1/x/y.png?lang=de } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: example.com }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { kubernetes.io/metadata.name: shop, exposure: public, team: retail } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: traefik }
spec: { controller: traefik.io/ingress-controller }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { selector: { app: admin }, ports: [{ name: http, port: 80 }, { name: http-9090, port: 9090 }] }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: bravo, namespace: shop, creationTimestamp: "2026-12-25T08:56:31Z" }
spec:
  ingressClassName: traefik
  rules:
    - host: example.com
      http:
        paths:
          - { path: /Admin, pathType: Exact, backend: { service: { name: admin, port: { number: 80 } } } }
          - { path: /, pathType: Exact, backend: { service: { name: web, port: { name: http } } } }
          - { path: /, pathType: Prefix, backend: { service: { name: web, port: { number: 80 } } } }
