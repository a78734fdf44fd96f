apiVersion: serving.knative.dev/v1
kind: Service
metadata: { name: suggest, namespace: shop }
spec:
  template: { spec: { containers: [{ image: "suggest:1.0" }] } }
  traffic: [{ revisionName: search-00001, percent: 100 }]
