apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsPolicy: clusterFirst
  containers: [{ name: web, image: "web:1.0" }]
