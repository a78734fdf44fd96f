# Search scales to zero. Its second Revision takes no traffic yet, and is kept alive by its tag.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: search
  namespace: shop
spec:
  template:
    spec:
      containers:
        - image: registry.example.com/shop/search:3.1.0
  traffic:
    - revisionName: search-00001
      percent: 100
    - revisionName: search-00002
      percent: 0
      tag: next
---
# From here on: what Knative's controller would have made, as no controller runs on a folder.
apiVersion: serving.knative.dev/v1
kind: Configuration
metadata:
  name: search
  namespace: shop
  labels:
    serving.knative.dev/service: search
spec:
  template:
    spec:
      containers:
        - image: registry.example.com/shop/search:3.1.0
status:
  latestCreatedRevisionName: search-00002
  latestReadyRevisionName: search-00002
  conditions:
    - type: Ready
      status: "True"
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: search-00001
  namespace: shop
  labels:
    serving.knative.dev/configuration: search
    serving.knative.dev/service: search
spec:
  containers:
    - image: registry.example.com/shop/search:3.0.4
status:
  conditions:
    - type: Ready
      status: "True"
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: search-00002
  namespace: shop
  labels:
    serving.knative.dev/configuration: search
    serving.knative.dev/service: search
spec:
  containers:
    - image: registry.example.com/shop/search:3.1.0
status:
  conditions:
    - type: Ready
      status: "True"
