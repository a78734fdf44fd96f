apiVersion: v1
kind: Node
metadata: { name: node-a1 }
status:
  nodeInfo: { containerRuntimeVersion: "containerd://1.4.13" }
---
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  nodeName: node-a1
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
