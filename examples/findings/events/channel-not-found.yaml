apiVersion: messaging.knative.dev/v1
kind: Subscription
metadata: { name: receipts, namespace: shop }
spec:
  channel: { apiVersion: messaging.knative.dev/v1, kind: InMemoryChannel, name: orders }
  subscriber: { ref: { apiVersion: v1, kind: Service, name: mailer } }
