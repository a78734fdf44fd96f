apiVersion: serving.knative.dev/v1
kind: Route
metadata: { name: find, namespace: shop }
spec:
  traffic:
    - { revisionName: search-00001, percent: 100 }
    - { revisionName: search-00002, percent: 0, tag: next }
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: { name: search-00002, namespace: shop }
status: { conditions: [{ type: Ready, status: "False", reason: ContainerMissing }] }
