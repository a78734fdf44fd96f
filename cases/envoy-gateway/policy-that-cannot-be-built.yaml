about: Policies that make their rules answer 500.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/missing } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/moved } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/no-grant } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/granted } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: blog, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /granted }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/fail-open } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /fail-open }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/cidr } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/secret } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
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
apiVersion: v1
kind: Namespace
metadata: { name: blog }
---
apiVersion: v1
kind: Namespace
metadata: { name: auth }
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
    - matches: [{ path: { type: PathPrefix, value: /missing } }]
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /moved } }]
      filters:
        - type: RequestRedirect
          requestRedirect: { path: { type: ReplaceFullPath, replaceFullPath: /missing } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: b, namespace: shop, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /no-grant } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: c, namespace: blog, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /granted } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: d, namespace: shop, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /fail-open } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: e, namespace: shop, creationTimestamp: 2026-03-05T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /cidr } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: f, namespace: shop, creationTimestamp: 2026-03-06T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /secret } }]
      backendRefs: [{ name: api, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: g, namespace: shop, creationTimestamp: 2026-03-07T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules: [{ matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: a, namespace: shop, creationTimestamp: 2026-03-08T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: a }]
  extAuth: { http: { backendRefs: [{ name: gone-authz, port: 80 }], path: /check } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: b, namespace: shop, creationTimestamp: 2026-03-09T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: b }]
  extAuth: { http: { backendRefs: [{ name: authz, namespace: auth, port: 80 }], path: /check } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: c, namespace: blog, creationTimestamp: 2026-03-10T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: c }]
  extAuth: { http: { backendRefs: [{ name: authz, namespace: auth, port: 80 }], path: /check } }
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: { name: from-blog-securitypolicy-to-service, namespace: auth }
spec:
  from: [{ group: gateway.envoyproxy.io, kind: SecurityPolicy, namespace: blog }]
  to: [{ group: "", kind: Service }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: d, namespace: shop, creationTimestamp: 2026-03-11T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: d }]
  extAuth: { http: { backendRefs: [{ name: gone-authz, port: 80 }], path: /check }, failOpen: true }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: e, namespace: shop, creationTimestamp: 2026-03-12T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: e }]
  authorization: { defaultAction: Deny, rules: [{ action: Allow, principal: { clientCIDRs: [10.0.0.0/33] } }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: f, namespace: shop, creationTimestamp: 2026-03-13T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: f }]
  basicAuth: { users: { name: users, namespace: auth } }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: blog }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: authz, namespace: auth }
spec: { selector: { app: authz }, ports: [{ name: http, port: 80 }] }
