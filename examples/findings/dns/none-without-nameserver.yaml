apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsPolicy: None
  dnsConfig:
    searches: [example.com]
  containers: [{ name: web, image: "web:1.0" }]
