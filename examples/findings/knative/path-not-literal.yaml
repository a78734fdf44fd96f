apiVersion: networking.internal.knative.dev/v1alpha1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations: { networking.knative.dev/ingress.class: istio.ingress.networking.knative.dev }
spec:
  rules:
    - hosts: [shop.example.com]
      visibility: ExternalIP
      http:
        paths:
          - path: /static/.*
            splits: [{ serviceName: web, serviceNamespace: shop, servicePort: 80 }]
