apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches: [Corp.example.com]
  containers: [{ name: web, image: "web:1.0" }]
