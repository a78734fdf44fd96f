apiVersion: v1
kind: ConfigMap
metadata: { name: config-network, namespace: knative-serving }
data: { ingress-class: istio.ingress.networking.knative.dev }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { ports: [{ name: http, port: 80 }] }
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: { name: search, namespace: shop }
spec:
  template: { spec: { containers: [{ image: "search:1.0" }] } }
---
apiVersion: serving.knative.dev/v1
kind: Configuration
metadata:
  name: search
  namespace: shop
  labels: { serving.knative.dev/service: search }
status: { latestCreatedRevisionName: search-00001, latestReadyRevisionName: search-00001 }
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: search-00001
  namespace: shop
  labels: { serving.knative.dev/service: search, serving.knative.dev/configuration: search }
status: { conditions: [{ type: Ready, status: "True" }] }
