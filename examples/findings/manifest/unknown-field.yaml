apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec:
  selecter: { app: web }
  ports: [{ port: 80 }]
