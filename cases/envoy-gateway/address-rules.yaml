about: Authorization by the address of the caller.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/admin, from: { ip: 10.8.1.5 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/admin, from: { ip: 10.8.4.5 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/admin, from: { ip: 198.51.100.7 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/admin, from: { ip: 198.51.100.8 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/api, from: { ip: 198.51.100.8 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/api, from: { ip: 203.0.113.9 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /api }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/admin } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/closed } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /closed }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/open } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /open }
      delivery: REACHES
  - ask:
      request:
        url: http://shop.example.com/admin
        headers: { x-forwarded-for: 10.8.1.5 }
        from: { ip: 203.0.113.9 }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: BLOCKED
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
metadata: { name: admin, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /admin } }]
      backendRefs: [{ name: admin, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: api, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /api } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: closed, namespace: shop, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /closed } }]
      backendRefs: [{ name: web, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: open, namespace: shop, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /open } }]
      backendRefs: [{ name: web, port: 80 }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: office, namespace: shop, creationTimestamp: 2026-03-05T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin }]
  authorization:
    rules:
      - { action: Deny, principal: { clientCIDRs: [10.8.4.0/24] } }
      - { action: Allow, principal: { clientCIDRs: [10.8.0.0/16, 198.51.100.7/32] } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: banned, namespace: shop, creationTimestamp: 2026-03-06T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: api }]
  authorization:
    defaultAction: Allow
    rules: [{ action: Deny, principal: { clientCIDRs: [203.0.113.0/24] } }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: closed, namespace: shop, creationTimestamp: 2026-03-07T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: closed }]
  authorization: { defaultAction: Deny }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: open, namespace: shop, creationTimestamp: 2026-03-08T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: open }]
  authorization: { defaultAction: Allow }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { selector: { app: admin }, ports: [{ name: http, port: 80 }] }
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
