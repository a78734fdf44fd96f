apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: { name: outlet, namespace: shop }
spec:
  parentRef: { name: partners }
  listeners: [{ name: outlet, port: 80, protocol: HTTP, hostname: outlet.example.com }]
