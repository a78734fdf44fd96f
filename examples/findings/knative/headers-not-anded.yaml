# Run: signalbox check examples/findings/knative/base.yaml -f examples/findings/knative/headers-not-anded.yaml --net-istio-version 1.15.0
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: knative
  hosts: [shop.example.com]
  rules:
    - when: { all: [{ header: x-staff, exact: "1" }, { header: x-office, exact: leeds }] }
      to: [{ knativeService: search }]
    - to: [{ service: web }]
