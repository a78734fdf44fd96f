apiVersion: v1
kind: Service
metadata: { name: web-direct, namespace: shop }
spec:
  selector: { app: web }
  ports: [{ name: tcp, port: 8080 }]
