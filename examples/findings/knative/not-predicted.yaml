apiVersion: serving.knative.dev/v1
kind: Route
metadata: { name: find, namespace: shop }
spec:
  traffic: [{ revisionName: search-00002, percent: 100 }]
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: { name: search-00002, namespace: shop }
status: { conditions: [{ type: Ready, status: Unknown, reason: Deploying }] }
