apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata: { name: receipts, namespace: shop }
spec:
  broker: default
  filter: { attributes: { source: checkout } }
  filters: [{ exact: { type: order.paid } }]
  subscriber: { ref: { apiVersion: v1, kind: Service, name: mailer } }
