about: Authorization by header, method and path.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/items, from: { ip: 203.0.113.9 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /items }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/internal/x, from: { ip: 203.0.113.9 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /internal/x }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/internals, from: { ip: 203.0.113.9 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /internals }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/items, method: POST, from: { ip: 10.1.1.1 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /items }
      delivery: BLOCKED
  - ask:
      request:
        url: http://shop.example.com/internal
        method: POST
        headers: { x-team: sre }
        from: { ip: 10.1.1.1 }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /internal }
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
  listeners: [{ name: http, port: 80, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: api, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules: [{ matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: api, port: 80 }] }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: rules, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: api }]
  authorization:
    defaultAction: Deny
    rules:
      - action: Allow
        principal: { clientCIDRs: [10.0.0.0/8], headers: [{ name: x-team, values: [ops, sre] }] }
      - action: Deny
        principal: { clientCIDRs: [0.0.0.0/0] }
        operation: { path: { type: PathPrefix, value: /internal } }
      - action: Allow
        principal: { clientCIDRs: [0.0.0.0/0] }
        operation: { methods: [GET, HEAD] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
