apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: { name: default, namespace: openshift-ingress-operator }
spec: { domain: apps.example.com }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { ports: [{ name: http, port: 80, targetPort: 8080 }] }
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: web
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  host: shop.example.com
  to: { kind: Service, name: web }
