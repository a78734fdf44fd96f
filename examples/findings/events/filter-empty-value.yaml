apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: { name: receipts, namespace: shop }
spec:
  broker: default
  filters: [{ exact: { type: "" } }]
  subscriber: { ref: { apiVersion: v1, kind: Service, name: mailer } }
