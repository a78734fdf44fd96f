apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    nameservers: [10.0.0.53, 10.0.1.53, 10.0.2.53]
  containers: [{ name: web, image: "web:1.0" }]
