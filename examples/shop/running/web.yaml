# What the controllers have made of web and web-next.
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-6d4cf56db6
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: web, controller: true }]
spec:
  replicas: 2
  selector: { matchLabels: { app: web, pod-template-hash: 6d4cf56db6 } }
  template:
    metadata: { labels: { app: web, tier: frontend, pod-template-hash: 6d4cf56db6 } }
    spec:
      containers:
        [{ name: web, image: "registry.example.com/shop/web:4.12.0", ports: [{ name: http, containerPort: 8080 }] }]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-6d4cf56db6-7xk2p
  namespace: shop
  labels: { app: web, tier: frontend, pod-template-hash: 6d4cf56db6 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web-6d4cf56db6, controller: true }]
spec:
  nodeName: node-a1
  containers:
    [{ name: web, image: "registry.example.com/shop/web:4.12.0", ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.1.11, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: web-6d4cf56db6-m9qzt
  namespace: shop
  labels: { app: web, tier: frontend, pod-template-hash: 6d4cf56db6 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web-6d4cf56db6, controller: true }]
spec:
  nodeName: node-b1
  containers:
    [{ name: web, image: "registry.example.com/shop/web:4.12.0", ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.3.12, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: web-next-84b7d9c5f
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: web-next, controller: true }]
spec:
  replicas: 1
  selector: { matchLabels: { app: web-next, pod-template-hash: 84b7d9c5f } }
  template:
    metadata: { labels: { app: web-next, tier: frontend, pod-template-hash: 84b7d9c5f } }
    spec:
      containers:
        [
          {
            name: web-next,
            image: "registry.example.com/shop/web:5.0.0-rc.2",
            ports: [{ name: http, containerPort: 8080 }],
          },
        ]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-next-84b7d9c5f-w4h8n
  namespace: shop
  labels: { app: web-next, tier: frontend, pod-template-hash: 84b7d9c5f }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: web-next-84b7d9c5f, controller: true }]
spec:
  nodeName: node-a2
  containers:
    [
      {
        name: web-next,
        image: "registry.example.com/shop/web:5.0.0-rc.2",
        ports: [{ name: http, containerPort: 8080 }],
      },
    ]
status: { phase: Running, podIP: 10.244.2.13, conditions: [{ type: Ready, status: "True" }] }
