about: Client certificates, by listener.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: https://api.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: / }
      delivery: CONDITIONAL
  - ask: { request: { url: http://api.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: api.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: https://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
      delivery: REACHES
  - ask: { request: { url: https://opt.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: opt.example.com, path: / }
      delivery: REACHES
  - { ask: { request: { url: https://bad.example.com/ } }, expect: { outcome: RESPOND, status: 500 } }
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
    - name: api
      port: 443
      protocol: HTTPS
      hostname: api.example.com
      tls: { certificateRefs: [{ name: api-tls }] }
      allowedRoutes: { namespaces: { from: All } }
    - name: shop
      port: 443
      protocol: HTTPS
      hostname: shop.example.com
      tls: { certificateRefs: [{ name: shop-tls }] }
      allowedRoutes: { namespaces: { from: All } }
    - name: opt
      port: 443
      protocol: HTTPS
      hostname: opt.example.com
      tls: { certificateRefs: [{ name: opt-tls }] }
      allowedRoutes: { namespaces: { from: All } }
    - name: bad
      port: 443
      protocol: HTTPS
      hostname: bad.example.com
      tls: { certificateRefs: [{ name: bad-tls }] }
      allowedRoutes: { namespaces: { from: All } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: all, namespace: shop, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  rules: [{ matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: api, namespace: edge, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: api }]
  tls: { clientValidation: { caCertificateRefs: [{ kind: Secret, name: client-ca }] } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: opt, namespace: edge, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: opt }]
  tls:
    clientValidation: { mode: VerifyIfGiven, caCertificateRefs: [{ kind: Secret, name: client-ca }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata: { name: bad, namespace: edge, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: Gateway, name: public, sectionName: bad }]
  tls: { clientValidation: { caCertificateRefs: [{ kind: Secret, name: client-ca, namespace: pki }] } }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
