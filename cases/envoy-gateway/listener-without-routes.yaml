about: Plain listeners share a table, and HTTPS ones do not.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
  - { ask: { request: { url: https://shop.example.com/ } }, expect: { outcome: NO_ROUTE } }
  - ask: { request: { url: https://blog.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: blog.example.com, path: / }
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
    - name: http-shop
      port: 80
      protocol: HTTP
      hostname: shop.example.com
      allowedRoutes: { namespaces: { from: All } }
    - name: https
      port: 443
      protocol: HTTPS
      tls: { certificateRefs: [{ name: https-tls }] }
      allowedRoutes: { namespaces: { from: All } }
    - name: https-shop
      port: 443
      protocol: HTTPS
      hostname: shop.example.com
      tls: { certificateRefs: [{ name: https-shop-tls }] }
      allowedRoutes: { namespaces: { from: All } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: any, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs:
    - { name: public, namespace: edge, sectionName: http }
    - { name: public, namespace: edge, sectionName: https }
  rules: [{ matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: named, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  parentRefs:
    - { name: public, namespace: edge, sectionName: http }
    - { name: public, namespace: edge, sectionName: https }
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: cart, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80 }] }
