about: Filters that make their rule answer 500.
answeredBy: Envoy Gateway 1.9.0 (39763b1) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/missing } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/elsewhere/a } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/foreign } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/twice } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/pcre/a } }
    expect: { outcome: RESPOND, status: 500 }
  - ask: { request: { url: http://shop.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.example.com, path: / }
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
    - matches: [{ path: { type: PathPrefix, value: /missing } }]
      filters:
        - type: ExtensionRef
          extensionRef: { group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: nowhere }
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /elsewhere } }]
      filters:
        - type: ExtensionRef
          extensionRef: { group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: theirs }
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /foreign } }]
      filters:
        - type: ExtensionRef
          extensionRef: { group: traefik.io, kind: Middleware, name: strip }
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /twice } }]
      filters:
        - type: URLRewrite
          urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: / } }
        - type: ExtensionRef
          extensionRef: { group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: strip }
      backendRefs: [{ name: api, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: /pcre } }]
      filters:
        - type: ExtensionRef
          extensionRef: { group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: pcre }
      backendRefs: [{ name: api, port: 80 }]
    - { matches: [{ path: { type: PathPrefix, value: / } }], backendRefs: [{ name: web, port: 80 }] }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata: { name: theirs, namespace: edge }
spec:
  urlRewrite:
    path: { type: ReplaceRegexMatch, replaceRegexMatch: { pattern: ^/elsewhere, substitution: "" } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata: { name: strip, namespace: shop }
spec:
  urlRewrite: { path: { type: ReplaceRegexMatch, replaceRegexMatch: { pattern: ^/twice, substitution: /x } } }
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata: { name: pcre, namespace: shop }
spec:
  urlRewrite:
    path:
      type: ReplaceRegexMatch
      replaceRegexMatch: { pattern: ^/pcre(?!x)(.*), substitution: \1 }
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
