apiVersion: v1
kind: Service
metadata: { name: web.v2, namespace: shop }
spec: { ports: [{ port: 80 }] }
