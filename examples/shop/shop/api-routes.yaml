# The public API, routed by hand with Istio. Two teams share the host, so Istio joins their rules.
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: api
  namespace: shop
spec:
  hosts:
    - api.example.com
  gateways:
    - istio-system/public
  http:
    - name: cart
      match:
        - uri:
            prefix: /v1/cart
      timeout: 5s
      route:
        - destination:
            host: cart
    # Deliberate mistake: the rule above takes every one of these requests first.
    - name: cart-checkout
      match:
        - uri:
            prefix: /v1/cart/checkout
      route:
        - destination:
            host: checkout
    - name: old-basket
      match:
        - uri:
            exact: /v1/basket
      redirect:
        uri: /v1/cart
    - name: docs
      route:
        - destination:
            host: web
          weight: 90 # while the rewrite is on trial
        - destination:
            host: web-next
          weight: 10
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: api-search
  namespace: shop
spec:
  hosts:
    - api.example.com
  gateways:
    - istio-system/public
  http:
    # A Knative Service is reached through Knative's local gateway, which goes by the Host header.
    - name: search
      match:
        - uri:
            prefix: /v1/search
          method:
            exact: GET
      rewrite:
        authority: search.shop.svc.cluster.local
      route:
        - destination:
            host: search
            port:
              number: 80
