apiVersion: v1
kind: ConfigMap
metadata: { name: config-network, namespace: knative-serving }
data: { ingress-class: istio }
