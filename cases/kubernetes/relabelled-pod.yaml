about: A relabelled pod is released and replaced, though its name and hash still look like those of the workload.
answeredBy: Kubernetes v1.34.3 controllers and label queries
route: /workloads
questions:
  - expect:
      workloads:
        - kind: Deployment
          namespace: team-b-3
          name: ledger
          pods: [ledger-8f798f88c-d2v4x, ledger-8f798f88c-fllqw]
      services:
        - { namespace: team-b-3, name: ledger, pods: [ledger-8f798f88c-d2v4x, ledger-8f798f88c-fllqw] }
        - namespace: team-b-3
          name: tier
          pods: [ledger-8f798f88c-659zg, ledger-8f798f88c-d2v4x, ledger-8f798f88c-fllqw]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger, namespace: team-b-3, uid: a4240e88-23ff-4ab5-849a-8061d2b38d8d }
spec:
  replicas: 2
  selector: { matchLabels: { app: ledger, tier: back } }
  template:
    metadata: { labels: { app: ledger, tier: back } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: ledger-8f798f88c
  namespace: team-b-3
  uid: 60b21b03-95cd-40fd-80f4-650f3a45f820
  labels: { app: ledger, pod-template-hash: 8f798f88c, tier: back }
  ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: ledger
      uid: a4240e88-23ff-4ab5-849a-8061d2b38d8d
      controller: true
      blockOwnerDeletion: true
spec:
  replicas: 2
  selector: { matchLabels: { app: ledger, pod-template-hash: 8f798f88c, tier: back } }
  template:
    metadata: { labels: { app: ledger, pod-template-hash: 8f798f88c, tier: back } }
    spec:
      containers:
        - { name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-8f798f88c-659zg
  namespace: team-b-3
  uid: ab515304-948b-458d-a80e-509fe4775d5e
  labels: { app: quarantine, pod-template-hash: 8f798f88c, tier: back }
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-c
status: { phase: Running, podIP: 10.244.2.77, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-8f798f88c-d2v4x
  namespace: team-b-3
  uid: fb388421-1adf-4c4d-9afc-5dfa5a4cfa67
  labels: { app: ledger, pod-template-hash: 8f798f88c, tier: back }
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: ledger-8f798f88c
      uid: 60b21b03-95cd-40fd-80f4-650f3a45f820
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-b
status: { phase: Running, podIP: 10.244.1.78, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: ledger-8f798f88c-fllqw
  namespace: team-b-3
  uid: aefac9c6-d4eb-4348-8217-64acbb876e02
  labels: { app: ledger, pod-template-hash: 8f798f88c, tier: back }
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: ledger-8f798f88c
      uid: 60b21b03-95cd-40fd-80f4-650f3a45f820
      controller: true
      blockOwnerDeletion: true
spec:
  containers: [{ name: main, image: registry.example.com/app:1, ports: [{ name: http, containerPort: 8080 }] }]
  nodeName: node-b
status: { phase: Running, podIP: 10.244.1.85, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Service
metadata: { name: ledger, namespace: team-b-3, uid: c9a10b5b-af5c-48e3-a0fd-826bf4ff6e13 }
spec:
  type: ClusterIP
  clusterIP: 10.96.137.107
  selector: { app: ledger }
  ports: [{ name: http, protocol: TCP, port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: tier, namespace: team-b-3, uid: e9c5d64e-1233-4939-a774-dec06ffd7136 }
spec:
  type: ClusterIP
  clusterIP: 10.96.108.122
  selector: { tier: back }
  ports: [{ name: http, protocol: TCP, port: 80, targetPort: 8080 }]
