apiVersion: v1
kind: Node
metadata:
  name: node-a1
  labels:
    kubernetes.io/hostname: node-a1
    node.kubernetes.io/exclude-from-external-load-balancers: ""
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
  annotations: { metallb.io/loadBalancerIPs: 203.0.113.10 }
spec: { type: LoadBalancer, ports: [{ port: 80 }] }
