about: The port that a redirect writes.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com:8080/a } }
    expect: { outcome: REDIRECT, status: 302, location: https://shop.example.com:8080/a }
  - ask: { request: { url: http://shop.example.com:8080/b } }
    expect: { outcome: REDIRECT, status: 302, location: http://www.example.com:8080/b }
  - ask: { request: { url: http://shop.example.com:8080/c } }
    expect: { outcome: REDIRECT, status: 302, location: https://shop.example.com:8443/c }
  - ask: { request: { url: http://shop.example.com:8080/d } }
    expect: { outcome: REDIRECT, status: 302, location: https://www.example.com/d }
  - ask: { request: { url: http://shop.example.com/e } }
    expect: { outcome: REDIRECT, status: 302, location: http://shop.example.com/e }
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
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: main, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /a } }]
      filters: [{ type: RequestRedirect, requestRedirect: { scheme: https } }]
    - matches: [{ path: { type: PathPrefix, value: /b } }]
      filters: [{ type: RequestRedirect, requestRedirect: { hostname: www.example.com } }]
    - matches: [{ path: { type: PathPrefix, value: /c } }]
      filters: [{ type: RequestRedirect, requestRedirect: { scheme: https, port: 8443 } }]
    - matches: [{ path: { type: PathPrefix, value: /d } }]
      filters: [{ type: RequestRedirect, requestRedirect: { scheme: https, hostname: www.example.com } }]
    - matches: [{ path: { type: PathPrefix, value: /e } }]
      filters: [{ type: RequestRedirect, requestRedirect: { port: 443 } }]
