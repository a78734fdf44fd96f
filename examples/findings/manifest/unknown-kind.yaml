apiVersion: networking.istio.io/v1
kind: VirtualServce
metadata: { name: shop, namespace: shop }
