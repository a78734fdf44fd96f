apiVersion: core.oam.dev/v1beta1
kind: Application
metadata: { name: orders, namespace: shop }
spec:
  components: [{ name: api, type: webservice, properties: { image: "orders:1.0" } }]
---
apiVersion: core.oam.dev/v1beta1
kind: Application
metadata: { name: stock, namespace: shop }
spec:
  components: [{ name: api, type: webservice, properties: { image: "stock:1.0" } }]
