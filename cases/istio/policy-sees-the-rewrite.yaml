about: The gateway judges the request as sent; the backend judges it as rewritten.
answeredBy: Istio 86c9f01 (validation and xDS) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/api/orders } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/orders } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://shop.example.com/api/private } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://shop.example.com/private } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/api/items } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://shop.example.com/api/host } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/host } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://shop.example.com/api/via } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/via } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
---
apiVersion: v1
kind: Namespace
metadata: { name: istio-system }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { istio-injection: enabled } }
---
apiVersion: v1
kind: Pod
metadata: { name: ingress-0, namespace: istio-system, labels: { istio: ingressgateway } }
spec:
  serviceAccountName: ingress
  containers:
    - name: istio-proxy
      image: example.com/proxyv2:1
      args: [proxy, router]
      ports: [{ containerPort: 8080 }]
status: { phase: Running, podIP: 10.244.1.10, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Service
metadata: { name: ingress, namespace: istio-system }
spec:
  type: LoadBalancer
  selector: { istio: ingressgateway }
  ports: [{ name: http-80, port: 80, targetPort: 8080 }]
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: { name: public, namespace: istio-system }
spec:
  selector: { istio: ingressgateway }
  servers: [{ port: { number: 80, name: http-80, protocol: HTTP }, hosts: ["*"] }]
---
apiVersion: v1
kind: Pod
metadata: { name: web-0, namespace: shop, labels: { app: web, security.istio.io/tlsMode: istio } }
spec:
  serviceAccountName: web
  containers:
    - { name: app, image: example.com/web:1, ports: [{ containerPort: 8080 }] }
    - { name: istio-proxy, image: example.com/proxyv2:1 }
status: { phase: Running, podIP: 10.244.2.10, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ uri: { prefix: /api/ } }]
      rewrite: { uri: /, authority: api.internal }
      headers: { request: { set: { x-via: api } } }
      route: [{ destination: { host: web.shop.svc.cluster.local, port: { number: 80 } } }]
    - { route: [{ destination: { host: web.shop.svc.cluster.local, port: { number: 80 } } }] }
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: gateway, namespace: istio-system }
spec:
  selector: { matchLabels: { istio: ingressgateway } }
  action: DENY
  rules: [{ to: [{ operation: { paths: [/api/private*, /orders] } }] }]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: web, namespace: shop }
spec:
  selector: { matchLabels: { app: web } }
  action: ALLOW
  rules:
    - { to: [{ operation: { paths: [/orders, /private, /api/items] } }] }
    - { to: [{ operation: { hosts: [api.internal], paths: [/host] } }] }
    - { to: [{ operation: { paths: [/via] } }], when: [{ key: "request.headers[x-via]", values: [api] }] }
