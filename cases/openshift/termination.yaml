about: A Route's TLS termination decides what HTTP and HTTPS requests get.
answeredBy: openshift/router 4b401a8 with HAProxy 2.6.12 and kube-apiserver 1.34.3
route: /trace
questions:
  - ask: { request: { url: http://shop.apps.example.com/ } }
    expect: { outcome: NO_ROUTE }
  - ask: { request: { url: https://shop.apps.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: web, port: 80, percent: 100 }]
      forwarded: { host: shop.apps.example.com, path: / }
  - ask: { request: { url: http://api.apps.example.com/ } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: api, port: 80, percent: 100 }]
      forwarded: { host: api.apps.example.com, path: / }
  - ask: { request: { url: http://www.apps.example.com/api?a=1, method: POST } }
    expect: { outcome: REDIRECT, status: 302, location: https://www.apps.example.com/api?a=1 }
  - ask: { request: { url: https://www.apps.example.com/api } }
    expect:
      outcome: FORWARD
      backends: [{ namespace: shop, service: cart, port: 443, percent: 100 }]
      forwarded: { host: www.apps.example.com, path: /api }
  - ask: { request: { url: http://admin.apps.example.com/app } }
    expect: { outcome: REDIRECT, status: 302, location: https://admin.apps.example.com/app }
  - ask: { request: { url: https://admin.apps.example.com/api } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: cart, port: 443, percent: 100 }] }
  - ask: { request: { url: tls://admin.apps.example.com:443 } }
    expect: { outcome: FORWARD, backends: [{ namespace: shop, service: cart, port: 443, percent: 100 }] }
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
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [{ name: https, port: 443, targetPort: 8443 }] }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: edge, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec: { host: shop.apps.example.com, to: { kind: Service, name: web }, tls: { termination: edge } }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: allow, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  host: api.apps.example.com
  to: { kind: Service, name: api }
  tls: { termination: edge, insecureEdgeTerminationPolicy: Allow }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: redirect, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  host: www.apps.example.com
  to: { kind: Service, name: cart }
  tls: { termination: reencrypt, insecureEdgeTerminationPolicy: Redirect }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: through, namespace: shop, creationTimestamp: "2026-03-01T09:00:00Z" }
spec:
  host: admin.apps.example.com
  to: { kind: Service, name: cart }
  tls: { termination: passthrough, insecureEdgeTerminationPolicy: Redirect }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: too-late, namespace: shop, creationTimestamp: "2026-03-04T09:00:00Z" }
spec: { host: admin.apps.example.com, path: /api, to: { kind: Service, name: web }, tls: { termination: edge } }
