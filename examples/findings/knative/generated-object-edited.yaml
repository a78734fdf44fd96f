# Run: signalbox check examples/findings/knative/base.yaml examples/findings/knative/generated-route.yaml -f examples/findings/knative/generated-object-edited.yaml
# An edit of the Route that Knative has made for the Service "search".
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: search
  namespace: shop
  ownerReferences: [{ apiVersion: serving.knative.dev/v1, kind: Service, name: search, controller: true }]
spec:
  traffic: [{ revisionName: search-00001, percent: 100 }]
