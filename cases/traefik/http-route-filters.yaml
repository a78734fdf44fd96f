about: HTTPRoutes with filters, drawn at random.
answeredBy: Traefik 3.7.1 (ports renumbered); kept where it agrees with the specification
route: /trace
questions:
  - ask: { request: { url: http://www.example.com:8080/app/x } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://www.example.com:8080/apps?v=2&debug=1, method: POST } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask:
      request:
        url: http://www.example.com:8080/a/x/y.png
        headers: { X-TENANT: acme, version: "2", X-Env: canary }
    expect:
      outcome: FORWARD
      backends: [{ namespace: edge, service: cart, port: 80, percent: 100 }]
      forwarded: { path: /a/x/y.png, headers: { x-tenant: "acme,shared" }, absentHeaders: [version] }
  - ask: { request: { url: http://www.example.com:8080/appx?v=2&lang=de, gateway: edge/main } }
    expect: { outcome: NO_ROUTE }
  - ask:
      request:
        url: http://www.example.com:8080/a/x/y.png?debug=1&lang=en&v=2
        headers: { Version: "2", x-env: canary }
        gateway: edge/main
    expect:
      outcome: FORWARD
      backends: [{ namespace: edge, service: cart, port: 80, percent: 100 }]
      forwarded: { headers: { x-tenant: shared }, absentHeaders: [version] }
  - ask: { request: { url: http://www.example.com:8080/app/, method: POST, gateway: edge/main } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://www.example.com:8080/a/x/y.png, headers: { x-env: canary, version: "2" } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: edge, service: cart, port: 80, percent: 100 }]
      forwarded: { path: /a/x/y.png, headers: { x-tenant: shared }, absentHeaders: [version] }
  - ask:
      request:
        url: http://www.example.com:8080/a/x/y.png
        headers: { X-ENV: canary, version: "2" }
        method: DELETE
    expect:
      outcome: FORWARD
      backends: [{ namespace: edge, service: cart, port: 80, percent: 100 }]
      forwarded: { path: /a/x/y.png, headers: { x-tenant: shared }, absentHeaders: [version] }
  - ask: { request: { url: http://www.example.com:8080/apps/?lang=de, gateway: edge/main } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask: { request: { url: http://www.example.com:8080/apps?v=2, method: DELETE } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask: { request: { url: http://www.example.com:8080/apps/x?lang=de, headers: { VERSION: "2", X-Env: canary } } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask: { request: { url: http://www.example.com:8080/apps/?v=2, method: POST } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask:
      request:
        url: http://www.example.com:8080/a?lang=de
        headers: { version: "2", X-TENANT: acme }
        gateway: edge/main
    expect: { outcome: REDIRECT, status: 302 }
  - ask: { request: { url: http://www.example.com:8080/apps/x/y.png?lang=de&v=2 } }
    expect: { outcome: REDIRECT, status: 302 }
  - ask:
      request:
        url: http://www.example.com:8080/a?v=2&debug=1&lang=en
        headers: { Version: "2" }
        gateway: edge/main
    expect: { outcome: REDIRECT, status: 302 }
---
apiVersion: v1
kind: Namespace
metadata: { name: edge, labels: { kubernetes.io/metadata.name: edge } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: { name: traefik }
spec: { controllerName: traefik.io/gateway-controller }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: edge }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: main, namespace: edge, creationTimestamp: "2026-12-25T08:57:00Z" }
spec:
  gatewayClassName: traefik
  listeners: [{ name: http, port: 8080, protocol: HTTP, allowedRoutes: { namespaces: { from: All } } }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: delta, namespace: edge, creationTimestamp: "2026-12-25T08:57:00Z" }
spec:
  parentRefs: [{ name: main }]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /apps } }]
      filters: [{ type: RequestRedirect, requestRedirect: { scheme: https, port: 443 } }]
    - matches: [{ path: { type: Exact, value: /a }, method: GET }]
      filters:
        - type: RequestRedirect
          requestRedirect:
            port: 80
            statusCode: 302
            path: { type: ReplaceFullPath, replaceFullPath: /new/place }
    - matches:
        - path: { type: PathPrefix, value: /a }
          headers: [{ name: X-Env, value: canary }, { name: Version, value: "2" }]
      backendRefs: [{ name: cart, port: 80 }]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: { add: [{ name: X-Tenant, value: shared }], remove: [version] }
