apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec:
  selector: { app.kubernetes.io/name: web }
  ports: [{ port: 80, targetPort: http }]
