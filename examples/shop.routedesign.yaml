# One domain made of several services, for the example in shop/.
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata:
  name: shop
  namespace: shop
spec:
  target: knative
  hosts: [shop.example.com]
  rules:
    - name: search-canary
      path: { prefix: /search }
      when:
        any:
          - all: [{ header: x-channel, exact: app }, { header: x-ring, exact: canary }]
          - { header: x-beta, exact: "1" }
      to: [{ revision: search-00002 }]
    - path: { prefix: /search }
      to: [{ knativeService: search }]
    - path: { prefix: /cart }
      to: [{ service: cart, port: 80 }]
    - to: [{ service: web, port: 80, percent: 90 }, { service: web-next, port: 80, percent: 10 }]
  tests:
    - request: { url: "http://shop.example.com/search", headers: { x-beta: "1" } }
      expect: { service: search-00002 }
