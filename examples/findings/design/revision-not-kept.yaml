apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: search, namespace: shop }
spec:
  target: knative
  hosts: [search.example.com]
  rules:
    - to: [{ revision: search-00001 }]
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata: { name: search-00001, namespace: shop }
status: { conditions: [{ type: Ready, status: "True" }] }
