apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: partners
  namespace: shop
  generation: 1
spec:
  parentRefs: [{ name: partners }]
  rules:
    - backendRefs: [{ name: web, port: 80 }]
status:
  parents:
    - parentRef: { name: partners }
      controllerName: example.com/gateway
      conditions:
        - { type: Accepted, status: "False", reason: UnsupportedValue, observedGeneration: 1 }
