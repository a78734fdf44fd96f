apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations: { metallb.io/address-pool: private }
spec: { type: LoadBalancer, ports: [{ port: 80 }] }
