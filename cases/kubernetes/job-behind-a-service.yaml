about: A Service's selector also matches the pod of a Job.
answeredBy: Kubernetes v1.34.3 controllers and label queries
route: /workloads
questions:
  - expect:
      workloads:
        - { kind: StatefulSet, namespace: retail-5, name: search, pods: [search-0] }
        - { kind: Job, namespace: retail-5, name: search-post-upgrade, pods: [search-post-upgrade-fx8x2] }
      services: [{ namespace: retail-5, name: search, pods: [search-0, search-post-upgrade-fx8x2] }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: search, namespace: retail-5, uid: 2bc20300-1eab-46ba-b013-c9fbe50d0621 }
spec:
  replicas: 1
  selector: { matchLabels: { app.kubernetes.io/instance: api, app.kubernetes.io/name: search, component: server } }
  template:
    metadata: { labels: { app.kubernetes.io/instance: api, app.kubernetes.io/name: search, component: server } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: search-post-upgrade
  namespace: retail-5
  uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
  labels:
    app.kubernetes.io/instance: api
    app.kubernetes.io/name: search
    batch.kubernetes.io/controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
    batch.kubernetes.io/job-name: search-post-upgrade
    controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
    job-name: search-post-upgrade
spec:
  selector: { matchLabels: { batch.kubernetes.io/controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388 } }
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: api
        app.kubernetes.io/name: search
        batch.kubernetes.io/controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
        batch.kubernetes.io/job-name: search-post-upgrade
        controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
        job-name: search-post-upgrade
    spec:
      containers:
        - { name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }
      restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  name: search-0
  namespace: retail-5
  uid: b53a8e36-62a4-480b-bfc9-79d7c28866f2
  labels:
    app.kubernetes.io/instance: api
    app.kubernetes.io/name: search
    apps.kubernetes.io/pod-index: "0"
    component: server
    controller-revision-hash: search-587fb9cd66
    statefulset.kubernetes.io/pod-name: search-0
  ownerReferences:
    - apiVersion: apps/v1
      kind: StatefulSet
      name: search
      uid: 2bc20300-1eab-46ba-b013-c9fbe50d0621
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-c
status: { phase: Running, podIP: 10.244.2.148, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: search-post-upgrade-fx8x2
  namespace: retail-5
  uid: c81dacb0-5f1c-4463-ba82-6f25f79d2642
  labels:
    app.kubernetes.io/instance: api
    app.kubernetes.io/name: search
    batch.kubernetes.io/controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
    batch.kubernetes.io/job-name: search-post-upgrade
    controller-uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
    job-name: search-post-upgrade
  ownerReferences:
    - apiVersion: batch/v1
      kind: Job
      name: search-post-upgrade
      uid: 06b969df-fb41-49cb-bc04-8c7f0a674388
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-c
  restartPolicy: Never
status: { phase: Running, podIP: 10.244.2.149, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Service
metadata: { name: search, namespace: retail-5, uid: a61b2fb9-b881-460a-9247-a477d9561b80 }
spec:
  type: ClusterIP
  clusterIP: 10.96.131.123
  selector: { app.kubernetes.io/instance: api, app.kubernetes.io/name: search }
  ports: [{ name: http, protocol: TCP, port: 80, targetPort: 8080 }]
