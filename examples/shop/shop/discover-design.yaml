# A design kept as a file. It stands for the Knative Ingress that it compiles to.
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata:
  name: discover
  namespace: shop
spec:
  target: knative
  hosts: [discover.example.com]
  rules:
    - name: staff-try-the-next-search
      path: { prefix: /search }
      when:
        any:
          - all: [{ header: x-staff, exact: "1" }, { header: x-office, exact: leeds }]
          - { header: x-beta, exact: "1" }
      to: [{ knativeService: search, tag: next }]
    - path: { prefix: /search }
      to: [{ knativeService: search }]
    - to: [{ knativeService: recommend }]
  tests:
    - name: Beta users get the next search
      request: { url: "http://discover.example.com/search", headers: { x-beta: "1" } }
      expect: { service: search-00002 }
    - request: { url: "http://discover.example.com/" }
      expect: { service: recommend }
