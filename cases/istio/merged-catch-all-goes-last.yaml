about: Catch-all rules move behind the others; the oldest of them wins.
answeredBy: istiod 86c9f01 and Envoy 1.40.2 with pods added
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/api } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: api, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/cart } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: cart, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/x } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, percent: 100 }] }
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
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: other, namespace: shop }
spec: { selector: { app: other }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80 }] }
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
metadata: { name: one, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http: [{ match: [{ uri: { prefix: / } }], route: [{ destination: { host: web } }] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: two, namespace: shop, creationTimestamp: "2026-03-02T09:00:00Z" }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http:
    - { match: [{ uri: { prefix: /api } }], route: [{ destination: { host: api } }] }
    - { route: [{ destination: { host: other } }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: three, namespace: shop, creationTimestamp: "2026-03-03T09:00:00Z" }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http: [{ match: [{ uri: { prefix: /cart } }], route: [{ destination: { host: cart } }] }]
