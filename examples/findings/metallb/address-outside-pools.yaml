apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations: { metallb.io/loadBalancerIPs: 203.0.113.40 }
spec: { type: LoadBalancer, ports: [{ port: 80 }] }
