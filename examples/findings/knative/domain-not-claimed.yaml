apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata: { name: search.example.com, namespace: shop }
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: search }
