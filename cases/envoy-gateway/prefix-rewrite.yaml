about: Prefix rewrites that depart from the specification.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api/items } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /items }
  - ask: { request: { url: http://shop.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
  - ask: { request: { url: http://shop.example.com/docs/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a }
  - ask: { request: { url: http://shop.example.com/docs } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /docs }
  - ask: { request: { url: http://shop.example.com/v1/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: legacy, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /old/a }
  - ask: { request: { url: http://shop.example.com/about } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /siteabout }
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /site }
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
metadata: { name: main, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /api } }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: / } }
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /docs/ } }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: / } }
      backendRefs: [{ name: docs, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /v1 } }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: /old/ } }
      backendRefs: [{ name: legacy, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: / } }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: /site } }
      backendRefs: [{ name: web, port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: docs, namespace: shop }
spec: { selector: { app: docs }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: legacy, namespace: shop }
spec: { selector: { app: legacy }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
