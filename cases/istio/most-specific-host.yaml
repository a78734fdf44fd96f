about: One virtual host is chosen; there is no falling back to a wildcard.
answeredBy: istiod 86c9f01 and Envoy 1.40.2 with pods added
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/app } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: web, port: 80, percent: 100 }] }
  - ask: { request: { url: http://www.example.com/other } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://a.example.com/ } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: tenant, port: 80, percent: 100 }] }
  - ask: { request: { url: http://a.b.example.com/ } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: tenant, port: 80, percent: 100 }] }
  - ask: { request: { url: http://a.eu.example.com/ } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: eu, port: 80, percent: 100 }] }
  - ask: { request: { url: http://example.com/ } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: fallback, port: 80, percent: 100 }] }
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
metadata: { name: fallback, namespace: shop }
spec: { selector: { app: fallback }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: tenant, namespace: shop }
spec: { selector: { app: tenant }, ports: [{ name: http, port: 80 }] }
---
apiVersion: v1
kind: Service
metadata: { name: eu, namespace: shop }
spec: { selector: { app: eu }, ports: [{ name: http, port: 80 }] }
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
metadata: { name: any, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  hosts: ["*"]
  gateways: [istio-system/public]
  http: [{ route: [{ destination: { host: fallback } }] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: wild, namespace: shop, creationTimestamp: "2026-03-02T09:00:00Z" }
spec:
  hosts: ["*.example.com"]
  gateways: [istio-system/public]
  http: [{ route: [{ destination: { host: tenant } }] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: eu, namespace: shop, creationTimestamp: "2026-03-03T09:00:00Z" }
spec:
  hosts: ["*.eu.example.com"]
  gateways: [istio-system/public]
  http: [{ route: [{ destination: { host: eu } }] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: www, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z" }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http: [{ match: [{ uri: { prefix: /app } }], route: [{ destination: { host: web } }] }]
