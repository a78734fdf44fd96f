apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: { name: default, namespace: openshift-ingress-operator }
spec:
  domain: apps.example.com
  routeSelector: { matchLabels: { exposure: public } }
