about: A ClientTrafficPolicy changes how paths are cleaned.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com//admin } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: //admin }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/admin%2Fx } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin%2Fx }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/x/../admin } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /admin }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com:8080//admin } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com:8080, path: /admin }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com:8081/admin%2Fx } }
    expect: { outcome: RESPOND, status: 400 }
  - ask: { request: { url: http://shop.example.com:8082/admin%2Fx } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com:8082, path: /admin/x }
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
    - { name: alt, port: 8080, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
    - { name: strict, port: 8081, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
    - { name: open, port: 8082, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: main, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /admin } }]
      backendRefs: [{ name: admin, port: 80 }]
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: keep, namespace: edge, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: http }]
  path: { disableMergeSlashes: true, escapedSlashesAction: KeepUnchanged }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: strict, namespace: edge, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: strict }]
  path: { escapedSlashesAction: RejectRequest }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: open, namespace: edge, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: open }]
  path: { escapedSlashesAction: UnescapeAndForward }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { selector: { app: admin }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
