apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    nameservers: ["10.0.0.53:5353"]
  containers: [{ name: web, image: "web:1.0" }]
