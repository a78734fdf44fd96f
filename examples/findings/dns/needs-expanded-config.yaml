apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches:
      [
        eu.example.com,
        us.example.com,
        asia.example.com,
        dev.example.com,
        test.example.com,
        corp.example.com,
        lab.example.com,
      ]
  containers: [{ name: web, image: "web:1.0" }]
