apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches:
      - payments.services.platform-engineering.europe-west.corp.example.com
      - fulfilment.services.platform-engineering.europe-west.corp.example.com
      - warehouse.services.platform-engineering.europe-west.corp.example.com
  containers: [{ name: web, image: "web:1.0" }]
