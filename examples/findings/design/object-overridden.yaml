# Run: signalbox check examples/findings/design/base.yaml examples/findings/design/object-overridden.yaml
apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: outlet, namespace: shop }
spec:
  target: ingress
  ingressClass: nginx
  hosts: [outlet.example.com]
  rules:
    - to: [{ service: cart }]
