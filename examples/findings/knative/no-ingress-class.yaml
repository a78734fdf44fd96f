apiVersion: networking.internal.knative.dev/v1alpha1
kind: Ingress
metadata: { name: shop, namespace: shop }
spec:
  rules:
    - hosts: [shop.example.com]
      visibility: ExternalIP
      http:
        paths:
          - splits: [{ serviceName: web, serviceNamespace: shop, servicePort: 80 }]
