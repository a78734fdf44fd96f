about: A method ranks as one exact header.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask:
      request: { url: http://shop.example.com/cart, method: POST, headers: { x-beta: "1", x-team: red } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: beta, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
  - ask: { request: { url: http://shop.example.com/cart, method: POST, headers: { x-ver: v2 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: writer, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
  - ask: { request: { url: http://shop.example.com/cart, headers: { x-ver: v2 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: exact, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
  - ask: { request: { url: http://shop.example.com/cart, headers: { x-ver: v3 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: regex, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /cart }
  - ask: { request: { url: http://shop.example.com/cart, headers: { x-ver: v3-rc } } }
    expect: { outcome: NO_ROUTE }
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
    - matches: [{ path: { type: PathPrefix, value: /cart }, method: POST }]
      backendRefs: [{ name: writer, port: 80 }]
    - matches:
        - path: { type: PathPrefix, value: /cart }
          headers: [{ name: x-beta, value: "1" }, { name: x-team, value: red }]
      backendRefs: [{ name: beta, port: 80 }]
    - matches:
        - path: { type: PathPrefix, value: /cart }
          headers: [{ name: x-ver, type: RegularExpression, value: "v[0-9]+" }]
      backendRefs: [{ name: regex, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /cart }, headers: [{ name: x-ver, value: v2 }] }]
      backendRefs: [{ name: exact, port: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: writer, namespace: shop }
spec: { selector: { app: writer }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: beta, namespace: shop }
spec: { selector: { app: beta }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: regex, namespace: shop }
spec: { selector: { app: regex }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: exact, namespace: shop }
spec: { selector: { app: exact }, ports: [{ name: http, port: 80 }] }
