apiVersion: route.openshift.io/v1
kind: Route
metadata: { name: blog, namespace: blog }
spec:
  host: shop.example.com
  path: /blog
  to: { kind: Service, name: blog }
---
apiVersion: v1
kind: Service
metadata: { name: blog, namespace: blog }
spec: { ports: [{ name: http, port: 80 }] }
