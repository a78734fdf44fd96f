apiVersion: networking.internal.knative.dev/v1alpha1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  annotations: { networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev }
spec:
  rules:
    - hosts: [shop.example.com]
      visibility: ExternalIP
      http:
        paths:
          - splits: [{ serviceName: cart, serviceNamespace: shop, servicePort: 80 }]
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec:
  ports: [{ name: http, port: 80, targetPort: http }]
