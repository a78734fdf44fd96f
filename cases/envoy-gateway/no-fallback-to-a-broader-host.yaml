about: A request that no rule of its host takes is not offered to a broader host.
answeredBy: Envoy Gateway 1.9.0 (39763b1) translators and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api }
  - ask: { request: { url: http://shop.example.com/docs } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://shop.example.com/ } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://blog.example.com/docs } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: blog.example.com, path: /docs }
  - ask: { request: { url: http://blog.example.com/ } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://a.b.example.com/docs } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: docs, port: 80, percent: 100 }]
      forwarded: { host: a.b.example.com, path: /docs }
  - ask: { request: { url: http://example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: fallback, port: 80, percent: 100 }]
      forwarded: { host: example.com, path: / }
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
metadata: { name: exact, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules: [{ matches: [{ path: { type: PathPrefix, value: /api } }], backendRefs: [{ name: api, port: 80 }] }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: wild, namespace: shop, creationTimestamp: "2026-03-02T09:00:00Z" }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: ["*.example.com"]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /docs } }], backendRefs: [{ name: docs, port: 80 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: any, namespace: shop, creationTimestamp: "2026-03-03T09:00:00Z" }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: fallback, port: 80 }] }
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
metadata: { name: fallback, namespace: shop }
spec: { selector: { app: fallback }, ports: [{ name: http, port: 80 }] }
