# What the controllers have made of checkout.
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-c58f4b7d9
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: checkout, controller: true }]
spec:
  replicas: 2
  selector: { matchLabels: { app: checkout, pod-template-hash: c58f4b7d9 } }
  template:
    metadata: { labels: { app: checkout, tier: backend, pod-template-hash: c58f4b7d9 } }
    spec:
      containers:
        [
          {
            name: checkout,
            image: "registry.example.com/shop/checkout:2.3.1",
            ports: [{ name: http, containerPort: 8080 }],
          },
        ]
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-c58f4b7d9-h2n7c
  namespace: shop
  labels: { app: checkout, tier: backend, pod-template-hash: c58f4b7d9 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: checkout-c58f4b7d9, controller: true }]
spec:
  nodeName: node-a1
  containers:
    [
      {
        name: checkout,
        image: "registry.example.com/shop/checkout:2.3.1",
        ports: [{ name: http, containerPort: 8080 }],
      },
    ]
status: { phase: Running, podIP: 10.244.1.17, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-c58f4b7d9-zr4vk
  namespace: shop
  labels: { app: checkout, tier: backend, pod-template-hash: c58f4b7d9 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: checkout-c58f4b7d9, controller: true }]
spec:
  nodeName: node-b2
  containers:
    [
      {
        name: checkout,
        image: "registry.example.com/shop/checkout:2.3.1",
        ports: [{ name: http, containerPort: 8080 }],
      },
    ]
status: { phase: Running, podIP: 10.244.4.18, conditions: [{ type: Ready, status: "True" }] }
