apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: admin
  namespace: shop
  annotations: { haproxy.router.openshift.io/ip_allowlist: "10.0.0.0/8,192.0.2.0/24" }
spec:
  host: admin.example.com
  to: { kind: Service, name: web }
