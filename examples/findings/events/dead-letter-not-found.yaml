apiVersion: eventing.knative.dev/v1
kind: Broker
metadata: { name: orders, namespace: shop }
spec:
  delivery:
    deadLetterSink: { ref: { apiVersion: v1, kind: Service, name: lost-orders } }
