about: A DENY wins over any ALLOW, whatever their scope or age.
answeredBy: Istio 86c9f01 (validation and xDS) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/ } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/admin } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://web.shop.svc.cluster.local/admin, from: { namespace: shop, name: cart-0 } } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://web.shop.svc.cluster.local/, from: { namespace: lab, name: probe-0 } } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://web.shop.svc.cluster.local/healthz, from: { namespace: lab, name: probe-0 } } }
    expect: { outcome: FORWARD, delivery: REACHES }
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
kind: Namespace
metadata: { name: lab, labels: { istio-injection: enabled } }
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
  http: [{ route: [{ destination: { host: web.shop.svc.cluster.local, port: { number: 80 } } }] }]
---
apiVersion: v1
kind: Pod
metadata: { name: cart-0, namespace: shop, labels: { app: cart, security.istio.io/tlsMode: istio } }
spec:
  serviceAccountName: cart
  containers: [{ name: app, image: example.com/cart:1 }, { name: istio-proxy, image: example.com/proxyv2:1 }]
status: { phase: Running, podIP: 10.244.2.11, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: probe-0, namespace: lab, labels: { app: probe, security.istio.io/tlsMode: istio } }
spec:
  serviceAccountName: probe
  containers: [{ name: app, image: example.com/probe:1 }, { name: istio-proxy, image: example.com/proxyv2:1 }]
status: { phase: Running, podIP: 10.244.3.10, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: admins, namespace: shop, creationTimestamp: "2021-03-01T09:00:00Z" }
spec:
  selector: { matchLabels: { app: web } }
  action: ALLOW
  rules: [{ from: [{ source: { namespaces: [shop, istio-system, lab] } }] }]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: lab-stays-out, namespace: istio-system, creationTimestamp: "2024-03-01T09:00:00Z" }
spec:
  action: DENY
  rules: [{ from: [{ source: { namespaces: [lab] } }], to: [{ operation: { notPaths: [/healthz] } }] }]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: admin-inside-only, namespace: shop }
spec:
  action: DENY
  rules:
    - from: [{ source: { principals: [cluster.local/ns/istio-system/sa/ingress] } }]
      to: [{ operation: { paths: [/admin*] } }]
