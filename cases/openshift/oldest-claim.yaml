about: The oldest Route claims a host for its namespace.
answeredBy: openshift/router 4b401a8 with HAProxy 2.6.12 and kube-apiserver 1.34.3
route: /trace
questions:
  - ask: { request: { url: http://shop.apps.example.com/docs } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: http://shop.apps.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: blog, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.apps.example.com, path: /api }
  - ask: { request: { url: http://shop.apps.example.com/app } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: blog, service: cart, port: 80, percent: 100 }]
      forwarded: { host: shop.apps.example.com, path: /app }
  - ask: { request: { url: http://api.apps.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: api.apps.example.com, path: /api }
---
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: { name: default, namespace: openshift-ingress-operator }
spec: { domain: apps.example.com }
status: { domain: apps.example.com }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: router-default, namespace: openshift-ingress }
spec:
  selector: { matchLabels: { ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default } }
  template:
    metadata: { labels: { ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default } }
    spec:
      containers:
        - name: router
          image: openshift/origin-haproxy-router
          env:
            - { name: ROUTER_SERVICE_NAME, value: default }
            - { name: ROUTER_SERVICE_NAMESPACE, value: openshift-ingress }
            - { name: ROUTER_DOMAIN, value: apps.example.com }
            - { name: ROUTER_ALLOW_WILDCARD_ROUTES, value: "false" }
            - { name: ROUTER_DISABLE_NAMESPACE_OWNERSHIP_CHECK, value: "false" }
          ports: [{ name: http, containerPort: 80 }, { name: https, containerPort: 443 }]
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: blog }
spec: { selector: { app: cart }, ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: main, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z" }
spec: { host: shop.apps.example.com, to: { kind: Service, name: web } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: other, namespace: blog, creationTimestamp: "2026-03-01T09:00:00Z" }
spec: { host: shop.apps.example.com, path: /api, to: { kind: Service, name: cart } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: late, namespace: blog, creationTimestamp: "2026-03-07T09:00:00Z" }
spec: { host: shop.apps.example.com, path: /app, to: { kind: Service, name: cart } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: aaa, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z" }
spec: { host: api.apps.example.com, path: /api, to: { kind: Service, name: web } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: zzz, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec: { host: api.apps.example.com, path: /api, to: { kind: Service, name: api } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: same-path, namespace: blog, creationTimestamp: "2026-03-07T09:00:00Z" }
spec: { host: api.apps.example.com, path: /api, to: { kind: Service, name: cart } }
