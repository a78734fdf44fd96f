# What the controllers have made of cart, caught in the middle of a rollout.
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-5f7b8c9d44
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: cart, controller: true }]
spec:
  replicas: 1
  selector: { matchLabels: { app: cart, pod-template-hash: 5f7b8c9d44 } }
  template:
    metadata: { labels: { app: cart, tier: backend, pod-template-hash: 5f7b8c9d44 } }
    spec:
      containers:
        [{ name: cart, image: "registry.example.com/shop/cart:1.8.2", ports: [{ name: http, containerPort: 8080 }] }]
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-5f7b8c9d44-2bv6r
  namespace: shop
  labels: { app: cart, tier: backend, pod-template-hash: 5f7b8c9d44 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: cart-5f7b8c9d44, controller: true }]
spec:
  nodeName: node-a2
  containers:
    [{ name: cart, image: "registry.example.com/shop/cart:1.8.2", ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.2.14, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-79c6d5b8f7
  namespace: shop
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: cart, controller: true }]
spec:
  replicas: 2
  selector: { matchLabels: { app: cart, pod-template-hash: 79c6d5b8f7 } }
  template:
    metadata: { labels: { app: cart, tier: backend, pod-template-hash: 79c6d5b8f7 } }
    spec:
      containers:
        [{ name: cart, image: "registry.example.com/shop/cart:1.8.3", ports: [{ name: http, containerPort: 8080 }] }]
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-79c6d5b8f7-j5tls
  namespace: shop
  labels: { app: cart, tier: backend, pod-template-hash: 79c6d5b8f7 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: cart-79c6d5b8f7, controller: true }]
spec:
  nodeName: node-b2
  containers:
    [{ name: cart, image: "registry.example.com/shop/cart:1.8.3", ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.4.15, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-79c6d5b8f7-qx8dw
  namespace: shop
  labels: { app: cart, tier: backend, pod-template-hash: 79c6d5b8f7 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: cart-79c6d5b8f7, controller: true }]
spec:
  nodeName: node-b1
  containers:
    [{ name: cart, image: "registry.example.com/shop/cart:1.8.3", ports: [{ name: http, containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.3.16, conditions: [{ type: Ready, status: "False" }] }
