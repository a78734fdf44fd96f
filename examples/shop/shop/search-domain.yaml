apiVersion: networking.internal.knative.dev/v1alpha1
kind: ClusterDomainClaim
metadata:
  name: find.example.com
spec:
  namespace: shop
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: find.example.com
  namespace: shop
spec:
  ref:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: search
