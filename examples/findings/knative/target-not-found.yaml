apiVersion: serving.knative.dev/v1
kind: Route
metadata: { name: find, namespace: shop }
spec:
  traffic: [{ revisionName: search-00007, percent: 100 }]
