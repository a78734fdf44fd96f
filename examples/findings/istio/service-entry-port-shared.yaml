apiVersion: v1
kind: ConfigMap
metadata: { name: istio, namespace: istio-system }
data: { mesh: "rootNamespace: istio-system" }
---
apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: { name: orders-db, namespace: shop }
spec:
  hosts: [orders.db.example.net]
  resolution: DNS
  ports: [{ name: tcp, number: 5432, protocol: TCP }]
---
apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: { name: stock-db, namespace: shop }
spec:
  hosts: [stock.db.example.net]
  resolution: DNS
  ports: [{ name: tcp, number: 5432, protocol: TCP }]
