about: Weights are shares of their sum; an unknown subset gives 503.
answeredBy: istiod 86c9f01 and Envoy 1.40.2 with pods added
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/a } }
    expect:
      outcome: FORWARD
      backends:
        - { namespace: shop, service: web, port: 80, subset: v1, percent: 75 }
        - { namespace: shop, service: web, port: 80, subset: v2, percent: 25 }
  - ask: { request: { url: http://www.example.com/b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, subset: v2, percent: 100 }]
  - ask: { request: { url: http://www.example.com/c } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, subset: v1, percent: 100 }]
  - ask: { request: { url: http://www.example.com/d } }
    expect: { outcome: RESPOND, status: 503 }
  - ask: { request: { url: http://www.example.com/e } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, subset: v1, percent: 60 }] }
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
kind: DestinationRule
metadata: { name: web, namespace: shop }
spec: { host: web, subsets: [{ name: v1, labels: { version: v1 } }, { name: v2, labels: { version: v2 } }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: site, namespace: shop }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { prefix: /a } }]
      route:
        - { destination: { host: web, subset: v1 }, weight: 3 }
        - { destination: { host: web, subset: v2 }, weight: 1 }
    - { match: [{ uri: { prefix: /b } }], route: [{ destination: { host: web, subset: v2 }, weight: 10 }] }
    - match: [{ uri: { prefix: /c } }]
      route: [{ destination: { host: web, subset: v1 }, weight: 100 }, { destination: { host: web, subset: v2 } }]
    - { match: [{ uri: { prefix: /d } }], route: [{ destination: { host: web, subset: v3 } }] }
    - match: [{ uri: { prefix: /e } }]
      route:
        - { destination: { host: web, subset: v1 }, weight: 60 }
        - { destination: { host: web, subset: v3 }, weight: 40 }
