apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: login, namespace: istio-system }
spec:
  selector: { matchLabels: { istio: ingressgateway } }
  action: CUSTOM
  provider: { name: login }
  rules: [{ to: [{ operation: { paths: ["/account*"] } }] }]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: { name: partners, namespace: istio-system }
spec:
  selector: { matchLabels: { istio: ingressgateway } }
  action: CUSTOM
  provider: { name: api-keys }
  rules: [{ to: [{ operation: { paths: ["/api*"] } }] }]
