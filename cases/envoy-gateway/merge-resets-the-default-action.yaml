about: A merged policy does not inherit the default action.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/a, from: { ip: 198.51.100.3 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/b, from: { ip: 198.51.100.3 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /b }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/b, from: { ip: 203.0.113.3 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /b }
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
metadata: { name: a, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /a } }], backendRefs: [{ name: api, port: 80 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: b, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /b } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: banned, namespace: edge, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public }]
  authorization:
    defaultAction: Allow
    rules: [{ action: Deny, principal: { clientCIDRs: [203.0.113.0/24] } }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: a, namespace: shop, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: a }]
  mergeType: JSONMerge
  authorization: { rules: [{ action: Deny, principal: { clientCIDRs: [192.0.2.0/28] } }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: b, namespace: shop, creationTimestamp: 2026-03-05T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: b }]
  mergeType: JSONMerge
  authorization: { defaultAction: Allow }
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
