apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: stock
  namespace: shop
  annotations: { networking.knative.dev/visibility: cluster-local }
spec:
  template: { spec: { containers: [{ image: "stock:1.0" }] } }
