about: A proxy that checks a token removes it, unless that rule has forwardOriginalToken. Claims copied to headers go on.
answeredBy: Istio 86c9f01 (validation and xDS) and Envoy 1.40.2
route: /trace
questions:
  - ask: { request: { url: http://shop.example.com/, jwt: { iss: https://login.example.com, sub: alice } } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask:
      request: { url: http://shop.example.com/, jwt: { iss: https://partner.example.net/realms/b2b, sub: alice } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask:
      request:
        url: http://web.shop.svc.cluster.local/
        from: { namespace: shop, name: cart-0 }
        jwt: { iss: https://login.example.com, sub: alice }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/me, jwt: { iss: https://login.example.com, sub: alice } } }
    expect: { outcome: FORWARD, delivery: REACHES }
  - ask: { request: { url: http://shop.example.com/me, jwt: { iss: https://login.example.com, sub: bob } } }
    expect: { outcome: FORWARD, delivery: BLOCKED }
  - ask: { request: { url: http://shop.example.com/me } }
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
apiVersion: security.istio.io/v1
kind: RequestAuthentication
metadata: { name: login, namespace: istio-system }
spec:
  selector: { matchLabels: { istio: ingressgateway } }
  jwtRules:
    - issuer: https://login.example.com
      outputClaimToHeaders: [{ header: x-user, claim: sub }]
      jwks: '{"keys":[{"kty":"EC","x":"ki9F9fMqBpGDqV8bx_3Il5OnB6auz6Z3wfItfhym6VY","y":"0zpNuFRZynCZ8Jmb2YxZ-o9Fc6aT7d5iwvUMwJBc63g","crv":"P-256"}]}'
    - issuer: https://partner.example.net/realms/b2b
      forwardOriginalToken: true
      jwks: '{"keys":[{"kty":"EC","x":"ki9F9fMqBpGDqV8bx_3Il5OnB6auz6Z3wfItfhym6VY","y":"0zpNuFRZynCZ8Jmb2YxZ-o9Fc6aT7d5iwvUMwJBc63g","crv":"P-256"}]}'
---
apiVersion: security.istio.io/v1
kind: RequestAuthentication
metadata: { name: login, namespace: shop }
spec:
  selector: { matchLabels: { app: web } }
  jwtRules:
    - issuer: https://login.example.com
      jwks: '{"keys":[{"kty":"EC","x":"ki9F9fMqBpGDqV8bx_3Il5OnB6auz6Z3wfItfhym6VY","y":"0zpNuFRZynCZ8Jmb2YxZ-o9Fc6aT7d5iwvUMwJBc63g","crv":"P-256"}]}'
    - issuer: https://partner.example.net/realms/b2b
      jwks: '{"keys":[{"kty":"EC","x":"ki9F9fMqBpGDqV8bx_3Il5OnB6auz6Z3wfItfhym6VY","y":"0zpNuFRZynCZ8Jmb2YxZ-o9Fc6aT7d5iwvUMwJBc63g","crv":"P-256"}]}'
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: web, namespace: shop }
spec:
  selector: { matchLabels: { app: web } }
  rules:
    - { from: [{ source: { requestPrincipals: ["*"] } }] }
    - { to: [{ operation: { paths: [/me] } }], when: [{ key: "request.headers[x-user]", values: [alice] }] }
