about: rewrite.uri replaces the matched prefix, or the whole path for exact and regex.
answeredBy: istiod 86c9f01 and Envoy 1.40.2 with pods added
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/old/x } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /new/x, host: www.example.com }
  - ask: { request: { url: http://www.example.com/older } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /newer }
  - ask: { request: { url: http://www.example.com/one } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /two, host: origin.example.net }
  - ask: { request: { url: http://www.example.com/r/1/a/b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /flat }
  - ask: { request: { url: http://www.example.com/u/7/photos } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /photos/7 }
  - ask: { request: { url: http://www.example.com/page } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { path: /basepage }
---
apiVersion: v1
kind: Namespace
metadata: { name: istio-system, labels: { kubernetes.io/metadata.name: istio-system } }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { kubernetes.io/metadata.name: shop } }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80 }] }
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: public, namespace: istio-system }
spec:
  selector: { istio: ingressgateway }
  servers: [{ port: { number: 80, name: http-80, protocol: HTTP }, hosts: ["*"] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: site, namespace: shop }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http:
    - { match: [{ uri: { prefix: /old } }], route: [{ destination: { host: web } }], rewrite: { uri: /new } }
    - match: [{ uri: { exact: /one } }]
      route: [{ destination: { host: web } }]
      rewrite: { uri: /two, authority: origin.example.net }
    - match: [{ uri: { regex: "/r/[0-9]+/.*" } }]
      route: [{ destination: { host: web } }]
      rewrite: { uri: /flat }
    - match: [{ uri: { prefix: /u/ } }]
      route: [{ destination: { host: web } }]
      rewrite: { uriRegexRewrite: { match: "^/u/([^/]+)/(.*)$", rewrite: /\2/\1 } }
    - { route: [{ destination: { host: web } }], rewrite: { uri: /base } }
