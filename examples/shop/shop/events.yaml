# Orders and stock changes meet in one Broker. What cannot be delivered goes to a channel.
apiVersion: eventing.knative.dev/v1
kind: Broker
metadata:
  name: default
  namespace: shop
spec:
  delivery:
    retry: 5
    backoffPolicy: exponential
    backoffDelay: PT0.5S
    deadLetterSink:
      ref: { apiVersion: messaging.knative.dev/v1, kind: Channel, name: dead-letters }
---
apiVersion: messaging.knative.dev/v1
kind: Channel
metadata:
  name: dead-letters
  namespace: shop
---
apiVersion: messaging.knative.dev/v1
kind: Subscription
metadata:
  name: report-failures
  namespace: shop
spec:
  channel: { apiVersion: messaging.knative.dev/v1, kind: Channel, name: dead-letters }
  subscriber:
    ref: { apiVersion: v1, kind: Service, name: web }
    uri: /admin/failed-events
---
apiVersion: sources.knative.dev/v1
kind: PingSource
metadata:
  name: nightly-reindex
  namespace: shop
spec:
  schedule: 30 2 * * *
  timezone: Europe/Berlin
  contentType: application/json
  data: '{"full": true}'
  ceOverrides:
    extensions:
      task: reindex
  sink:
    ref: { apiVersion: eventing.knative.dev/v1, kind: Broker, name: default }
---
apiVersion: sources.knative.dev/v1
kind: SinkBinding
metadata:
  name: checkout-orders
  namespace: shop
spec:
  subject: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  sink:
    ref: { apiVersion: eventing.knative.dev/v1, kind: Broker, name: default }
---
apiVersion: sources.knative.dev/v1
kind: ApiServerSource
metadata:
  name: catalogue-changes
  namespace: shop
spec:
  serviceAccountName: catalogue-watcher
  resources:
    - { apiVersion: v1, kind: ConfigMap }
  sink:
    ref: { apiVersion: eventing.knative.dev/v1, kind: Broker, name: default }
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: catalogue-watcher
  namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: catalogue-watcher
  namespace: shop
rules:
  # Deliberate mistake: the source watches ConfigMaps, and has no use for Secrets.
  - apiGroups: [""]
    resources: [configmaps, secrets]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: catalogue-watcher
  namespace: shop
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: catalogue-watcher }
subjects:
  - { kind: ServiceAccount, name: catalogue-watcher, namespace: shop }
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: reindex
  namespace: shop
spec:
  broker: default
  filters:
    - any:
        - exact: { type: dev.knative.sources.ping, task: reindex }
        - prefix: { type: dev.knative.apiserver. }
  subscriber:
    ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: search }
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: large-orders
  namespace: shop
spec:
  broker: default
  filters:
    - cesql: type = 'com.example.order.paid' AND total >= 100
  subscriber:
    ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: recommend }
---
apiVersion: eventing.knative.dev/v1
kind: Trigger
metadata:
  name: empty-cart
  namespace: shop
spec:
  broker: default
  filters:
    # Deliberate mistake: the empty value makes Knative drop the whole map, so the cart gets every event.
    - exact: { type: com.example.order.paid, cartid: "" }
  subscriber:
    ref: { apiVersion: v1, kind: Service, name: cart }
    uri: /events
