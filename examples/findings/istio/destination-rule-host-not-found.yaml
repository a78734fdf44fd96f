apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: { name: web, namespace: shop }
spec:
  host: web.shop
  trafficPolicy: { loadBalancer: { simple: ROUND_ROBIN } }
