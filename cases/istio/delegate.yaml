about: Delegate rules replace the root rule; what they do not match goes on to later rules.
answeredBy: istiod 86c9f01 and Envoy 1.40.2 with pods added
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/blog/feed } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: blog, service: feed, port: 80, percent: 100 }]
      forwarded: { headers: { x-team: blog } }
  - ask: { request: { url: http://www.example.com/blog/x, headers: { x-env: beta } } }
    expect: { outcome: FORWARD, backends: [{ namespace: blog, service: beta, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/x, headers: { x-env: beta } } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/blog/x } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/news } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, percent: 100 }] }
---
apiVersion: v1
kind: Namespace
metadata: { name: blog, labels: { kubernetes.io/metadata.name: blog } }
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
apiVersion: v1
kind: Service
metadata: { name: feed, namespace: blog }
spec: { selector: { app: feed }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: beta, namespace: blog }
spec: { selector: { app: beta }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: news, namespace: blog }
spec: { selector: { app: news }, ports: [{ name: http, port: 80 }] }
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
metadata: { name: root, namespace: shop }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { prefix: /blog } }]
      delegate: { name: routes, namespace: blog }
      headers: { request: { set: { x-team: blog } } }
    - { route: [{ destination: { host: web } }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: routes, namespace: blog }
spec:
  http:
    - { match: [{ uri: { prefix: /blog/feed } }], route: [{ destination: { host: feed } }] }
    - { match: [{ headers: { x-env: { exact: beta } } }], route: [{ destination: { host: beta } }] }
    - { match: [{ uri: { prefix: /news } }], route: [{ destination: { host: news } }] }
