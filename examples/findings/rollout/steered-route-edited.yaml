apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: shop, namespace: shop }
spec:
  weighted:
    services:
      - { name: web, port: 80, weight: 50 }
      - { name: web-canary, port: 80, weight: 50 }
