apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec:
  selector: { app: web, pod-template-hash: 7b9f6d8c55 }
  ports: [{ port: 80, targetPort: http }]
