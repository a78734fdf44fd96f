apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: tenants, namespace: shop }
spec:
  host: any.tenants.example.com
  wildcardPolicy: Subdomain
  to: { kind: Service, name: web }
