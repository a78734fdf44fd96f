about: The pods of both ReplicaSets belong to the Deployment, but a Service that selects the hash sees one revision.
answeredBy: Kubernetes v1.34.3 controllers and label queries
route: /workloads
questions:
  - expect:
      workloads:
        - kind: Deployment
          namespace: team-a-1
          name: search
          pods: [search-756fbdd8b7-6vrsv, search-756fbdd8b7-zdpfq, search-99f5bdf7b-brm5g]
      services:
        - namespace: team-a-1
          name: search
          pods: [search-756fbdd8b7-6vrsv, search-756fbdd8b7-zdpfq, search-99f5bdf7b-brm5g]
        - { namespace: team-a-1, name: search-pinned, pods: [search-756fbdd8b7-6vrsv, search-756fbdd8b7-zdpfq] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search, namespace: team-a-1, uid: 35bc72eb-baeb-4775-9800-ecbc72b01a9d }
spec:
  replicas: 2
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:2, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: search-756fbdd8b7
  namespace: team-a-1
  uid: efa6550a-b264-47b1-a90a-e31ac51ef73a
  labels: { app: search, pod-template-hash: 756fbdd8b7 }
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: search
      uid: 35bc72eb-baeb-4775-9800-ecbc72b01a9d
      controller: true
      blockOwnerDeletion: true
spec:
  replicas: 2
  selector: { matchLabels: { app: search, pod-template-hash: 756fbdd8b7 } }
  template:
    metadata: { labels: { app: search, pod-template-hash: 756fbdd8b7 } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: search-99f5bdf7b
  namespace: team-a-1
  uid: c3d41da9-4c43-4c8d-bcc6-a3b486807e9c
  labels: { app: search, pod-template-hash: 99f5bdf7b }
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: search
      uid: 35bc72eb-baeb-4775-9800-ecbc72b01a9d
      controller: true
      blockOwnerDeletion: true
spec:
  replicas: 1
  selector: { matchLabels: { app: search, pod-template-hash: 99f5bdf7b } }
  template:
    metadata: { labels: { app: search, pod-template-hash: 99f5bdf7b } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:2, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: search-756fbdd8b7-6vrsv
  namespace: team-a-1
  uid: 1b45b96c-4538-46f5-97c5-155d950de0f9
  labels: { app: search, pod-template-hash: 756fbdd8b7 }
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: search-756fbdd8b7
      uid: efa6550a-b264-47b1-a90a-e31ac51ef73a
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-b
status: { phase: Running, podIP: 10.244.1.20, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: search-756fbdd8b7-zdpfq
  namespace: team-a-1
  uid: 5a7c3a14-f90a-4217-8467-694e665bcca9
  labels: { app: search, pod-template-hash: 756fbdd8b7 }
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: search-756fbdd8b7
      uid: efa6550a-b264-47b1-a90a-e31ac51ef73a
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-a
status: { phase: Running, podIP: 10.244.0.23, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: search-99f5bdf7b-brm5g
  namespace: team-a-1
  uid: 5377556a-9e1a-485d-82fd-1fe2540c8467
  labels: { app: search, pod-template-hash: 99f5bdf7b }
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: search-99f5bdf7b
      uid: c3d41da9-4c43-4c8d-bcc6-a3b486807e9c
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:2, ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Pending }
---
apiVersion: v1
kind: Service
metadata: { name: search, namespace: team-a-1, uid: c02febff-f4c0-45ad-809c-289bc5255821 }
spec:
  type: ClusterIP
  clusterIP: 10.96.178.150
  selector: { app: search }
  ports: [{ name: http, protocol: TCP, port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: search-pinned, namespace: team-a-1, uid: 4802001b-e8c1-40dd-9293-71cbf8cb7cc0 }
spec:
  type: ClusterIP
  clusterIP: 10.96.171.103
  selector: { app: search, pod-template-hash: 756fbdd8b7 }
  ports: [{ name: http, protocol: TCP, port: 80, targetPort: 8080 }]
