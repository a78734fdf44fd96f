about: Policies that select routes, in other namespaces too.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /a }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /b }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/c } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: blog, service: posts, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /c }
      delivery: REACHES
  - ask: { request: { url: http://shop.example.com/d } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: wiki, service: wiki, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /d }
      delivery: CONDITIONAL
  - ask: { request: { url: http://shop.example.com/e } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: /e }
      delivery: CONDITIONAL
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
metadata: { name: wiki }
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
metadata: { name: a, namespace: shop, labels: { auth: sso }, creationTimestamp: 2026-03-01T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /a } }], backendRefs: [{ name: api, port: 80 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: b, namespace: shop, labels: { auth: none }, creationTimestamp: 2026-03-02T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /b } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: c, namespace: blog, labels: { auth: sso }, creationTimestamp: 2026-03-03T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /c } }]
      backendRefs: [{ name: posts, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: d, namespace: wiki, labels: { auth: sso }, creationTimestamp: 2026-03-04T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - matches: [{ path: { type: PathPrefix, value: /d } }]
      backendRefs: [{ name: wiki, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: e, namespace: shop, labels: { auth: sso }, creationTimestamp: 2026-03-05T09:00:00Z }
spec:
  parentRefs: [{ name: public, namespace: edge }]
  hostnames: [shop.example.com]
  rules:
    - { matches: [{ path: { type: PathPrefix, value: /e } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: by-label, namespace: shop, creationTimestamp: 2026-03-06T09:00:00Z }
spec:
  targetSelectors:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      matchLabels: { auth: sso }
      namespaces: { from: All }
  basicAuth: { users: { name: users } }
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: { name: from-shop-securitypolicy-to-httproute, namespace: wiki }
spec:
  from: [{ group: gateway.envoyproxy.io, kind: SecurityPolicy, namespace: shop }]
  to: [{ group: gateway.networking.k8s.io, kind: HTTPRoute }]
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: by-name-but-newer, namespace: shop, creationTimestamp: 2026-03-07T09:00:00Z }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: e }]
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
---
apiVersion: v1
kind: Service
metadata: { name: posts, namespace: blog }
spec: { selector: { app: posts }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: wiki, namespace: wiki }
spec: { selector: { app: wiki }, ports: [{ name: http, port: 80 }] }
