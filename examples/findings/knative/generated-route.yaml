apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: search
  namespace: shop
  ownerReferences: [{ apiVersion: serving.knative.dev/v1, kind: Service, name: search, controller: true }]
spec:
  traffic: [{ configurationName: search, latestRevision: true, percent: 100 }]
