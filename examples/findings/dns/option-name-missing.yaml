apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    options: [{ value: "2" }]
  containers: [{ name: web, image: "web:1.0" }]
