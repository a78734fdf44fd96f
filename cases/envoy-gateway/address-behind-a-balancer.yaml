about: The address is taken from x-forwarded-for.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask:
      request:
        url: http://shop.example.com/
        headers: { x-forwarded-for: 198.51.100.4 }
        from: { ip: 10.0.0.2 }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask:
      request:
        url: http://shop.example.com/
        headers: { x-forwarded-for: "198.51.100.4, 203.0.113.9" }
        from: { ip: 10.0.0.2 }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: BLOCKED
  - ask: { request: { url: http://shop.example.com/, from: { ip: 198.51.100.4 } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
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
metadata: { name: admin, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: / } }]
      backendRefs: [{ name: admin, port: 80 }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: office, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin }]
  authorization:
    defaultAction: Deny
    rules: [{ action: Allow, principal: { clientCIDRs: [198.51.100.0/24] } }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: hops, namespace: edge, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public }]
  clientIPDetection: { xForwardedFor: { numTrustedHops: 1 } }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { selector: { app: admin }, ports: [{ name: http, port: 80 }] }
