about: Headers with an underscore are refused, kept or dropped.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/, headers: { api_key: k } } }
    expect: { outcome: RESPOND, status: 400 }
  - ask: { request: { url: http://shop.example.com:8080/, headers: { api_key: k } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com:8080, path: / }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com:8081/, headers: { api_key: k } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com:8081, path: / }
      delivery: REACHES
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
  listeners:
    - { name: http, port: 80, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
    - { name: lax, port: 8080, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
    - { name: drop, port: 8081, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: main, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: / }, headers: [{ name: api_key, value: k }] }]
      backendRefs: [{ name: api, port: 80 }]
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: lax, namespace: edge, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: lax }]
  headers: { withUnderscoresAction: Allow }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: drop, namespace: edge, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: drop }]
  headers: { withUnderscoresAction: DropHeader }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
