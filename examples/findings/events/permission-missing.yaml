apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata: { name: pods, namespace: shop }
spec:
  serviceAccountName: watcher
  resources: [{ apiVersion: v1, kind: Pod }]
  sink: { ref: { apiVersion: v1, kind: Service, name: mailer } }
