about: A Sidecar imports a VirtualService by that object's namespace. Its destinations come along, but cannot be called by name.
answeredBy: istiod 86c9f01 and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://ledger.pay/, from: { namespace: shop, name: cart } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: pay, service: ledger, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://next.pay/, from: { namespace: shop, name: cart } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: pay, service: next, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://web/, from: { namespace: shop, name: cart } } }
    expect: { outcome: RESPOND, status: 502 }
  - ask: { request: { url: http://ledger.pay/, from: { namespace: shop, name: search } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: pay, service: next, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
  - ask: { request: { url: http://next.pay/, from: { namespace: shop, name: search } } }
    expect: { outcome: RESPOND, status: 502 }
  - ask: { request: { url: http://web/, from: { namespace: shop, name: search } } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, subset: null, percent: 100 }]
      delivery: REACHES
---
apiVersion: v1
kind: Namespace
metadata: { name: pay }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { istio-injection: enabled } }
---
apiVersion: v1
kind: Namespace
metadata: { name: routes }
---
apiVersion: v1
kind: Service
metadata: { name: ledger, namespace: pay }
spec: { clusterIP: 10.96.0.21, selector: { app: ledger }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { clusterIP: 10.96.0.23, selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: next, namespace: pay }
spec: { clusterIP: 10.96.0.22, selector: { app: next }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Pod
metadata: { name: next-1, namespace: pay, labels: { app: next } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.12, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: web-1, namespace: shop, labels: { app: web } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.13, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: cart, namespace: shop, labels: { security.istio.io/tlsMode: istio, app: cart } }
spec:
  containers: [{ name: app, image: app:1 }, { name: istio-proxy, image: proxyv2:1.32, args: [proxy, sidecar] }]
status: { phase: Running, podIP: 10.244.0.14, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: search, namespace: shop, labels: { security.istio.io/tlsMode: istio, app: search } }
spec:
  containers: [{ name: app, image: app:1 }, { name: istio-proxy, image: proxyv2:1.32, args: [proxy, sidecar] }]
status: { phase: Running, podIP: 10.244.0.15, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: ledger-1, namespace: pay, labels: { app: ledger } }
spec: { containers: [{ name: app, image: app:1, ports: [{ containerPort: 8080 }] }] }
status: { phase: Running, podIP: 10.244.0.11, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: ledger, namespace: routes, creationTimestamp: "2026-04-02T08:00:00Z" }
spec:
  hosts: [ledger.pay.svc.cluster.local]
  http: [{ route: [{ destination: { host: next.pay.svc.cluster.local } }] }]
---
apiVersion: networking.istio.io/v1
kind: Sidecar
metadata: { name: cart, namespace: shop, creationTimestamp: "2026-04-03T08:00:00Z" }
spec:
  workloadSelector: { labels: { app: cart } }
  outboundTrafficPolicy: { mode: REGISTRY_ONLY }
  egress: [{ hosts: [pay/*] }]
---
apiVersion: networking.istio.io/v1
kind: Sidecar
metadata: { name: search, namespace: shop, creationTimestamp: "2026-04-04T08:00:00Z" }
spec:
  workloadSelector: { labels: { app: search } }
  outboundTrafficPolicy: { mode: REGISTRY_ONLY }
  egress: [{ hosts: [./*, "*/ledger.pay.svc.cluster.local"] }]
