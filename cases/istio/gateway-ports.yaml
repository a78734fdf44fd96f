about: A server's number is translated through the gateway's Service. Servers 80 and 8080 meet on one listener; 9090 is not on the Service.
answeredBy: istiod 86c9f01 and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://www.example.com/a } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://www.example.com/b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://www.example.com/only-8080 } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://www.example.com/only-80 } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://api.example.com/b } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://www.example.com:7000/a } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://admin.example.com:9090/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: admin, port: 80, subset: null, percent: 100 }]
      delivery: BLOCKED
---
apiVersion: v1
kind: Namespace
metadata: { name: istio-system }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop }
---
apiVersion: v1
kind: Pod
metadata: { name: admin-1, namespace: shop, labels: { app: admin } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.14, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web-1, namespace: shop, labels: { app: web } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.12, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: ingress-1, namespace: istio-system, labels: { app: ingress, istio: ingressgateway } }
spec: { containers: [{ name: istio-proxy, image: proxyv2:1.32, args: [proxy, router] }] }
status: { phase: Running, podIP: 10.244.0.11, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: api-1, namespace: shop, labels: { app: api } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.13, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { clusterIP: 10.96.0.22, selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { clusterIP: 10.96.0.23, selector: { app: api }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: admin, namespace: shop }
spec: { clusterIP: 10.96.0.24, selector: { app: admin }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: ingress, namespace: istio-system }
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.21
  selector: { app: ingress }
  ports: [{ name: http2, port: 80, targetPort: 8080 }]
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: direct, namespace: shop, creationTimestamp: "2026-04-03T08:00:00Z" }
spec:
  selector: { istio: ingressgateway }
  servers:
    - { port: { number: 8080, name: http-8080, protocol: HTTP }, hosts: [www.example.com, api.example.com] }
    - { port: { number: 9090, name: http-9090, protocol: HTTP }, hosts: [admin.example.com] }
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: public, namespace: istio-system, creationTimestamp: "2026-04-02T08:00:00Z" }
spec:
  selector: { istio: ingressgateway }
  servers: [{ port: { number: 80, name: http-80, protocol: HTTP }, hosts: [www.example.com] }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: web, namespace: shop, creationTimestamp: "2026-04-04T08:00:00Z" }
spec:
  hosts: [www.example.com]
  gateways: [istio-system/public]
  http:
    - { match: [{ uri: { prefix: /only-8080 }, port: 8080 }], route: [{ destination: { host: admin } }] }
    - { match: [{ uri: { prefix: /a }, port: 80 }], route: [{ destination: { host: web } }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: api, namespace: shop, creationTimestamp: "2026-04-05T08:00:00Z" }
spec:
  hosts: [www.example.com, api.example.com]
  gateways: [direct]
  http:
    - { match: [{ uri: { prefix: /only-80 }, port: 80 }], route: [{ destination: { host: admin } }] }
    - { match: [{ uri: { prefix: /b } }], route: [{ destination: { host: api } }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: admin, namespace: shop, creationTimestamp: "2026-04-06T08:00:00Z" }
spec:
  hosts: [admin.example.com]
  gateways: [direct]
  http: [{ route: [{ destination: { host: admin } }] }]
