apiVersion: v1
kind: Pod
metadata:
  name: web-7b9f6d8c55-d6p9x
  namespace: shop
  labels: { app: debug, pod-template-hash: 7b9f6d8c55 }
spec: { containers: [{ name: web, image: "web:1.0" }] }
