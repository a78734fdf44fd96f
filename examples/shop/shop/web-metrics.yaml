apiVersion: v1
kind: Service
metadata:
  name: web-metrics
  namespace: shop
spec:
  selector:
    app: web
    tier: front # Deliberate mistake: the pods have tier: frontend.
  ports:
    - name: http
      port: 9090
      targetPort: http
