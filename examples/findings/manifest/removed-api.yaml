apiVersion: extensions/v1beta1
kind: Ingress
metadata: { name: shop, namespace: shop }
