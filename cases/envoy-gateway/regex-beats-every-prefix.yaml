about: A regex path ranks above every prefix, however long.
answeredBy: Envoy Gateway 1.9.0 (39763b1) translators and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api/orders/history } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api/orders/history }
  - ask: { request: { url: http://shop.example.com/api/status } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: status, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api/status }
  - ask: { request: { url: http://shop.example.com/api/status/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api/status/ }
  - ask: { request: { url: http://shop.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api }
  - ask: { request: { url: http://shop.example.com/api/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api/ }
---
apiVersion: v1
kind: Namespace
metadata: { name: edge }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop }
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: { name: eg }
spec: { controllerName: gateway.envoyproxy.io/gatewayclass-controller }
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: public, namespace: edge }
spec:
  gatewayClassName: eg
  listeners: [{ name: http, port: 80, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: main, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /api/orders/history } }]
      backendRefs: [{ name: history, port: 80 }]
    - matches: [{ path: { type: RegularExpression, value: /api/.* } }]
      backendRefs: [{ name: api, port: 80 }]
    - { matches: [{ path: { type: Exact, value: /api/status } }], backendRefs: [{ name: status, port: 80 }] }
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: history, namespace: shop }
spec: { selector: { app: history }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: status, namespace: shop }
spec: { selector: { app: status }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
