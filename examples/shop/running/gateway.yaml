# What the controllers have made of the ingress gateway.
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: istio-ingressgateway-7b9f6d8c55
  namespace: istio-system
  ownerReferences: [{ apiVersion: apps/v1, kind: Deployment, name: istio-ingressgateway, controller: true }]
spec:
  replicas: 2
  selector: { matchLabels: { istio: ingressgateway, pod-template-hash: 7b9f6d8c55 } }
  template:
    metadata: { labels: { istio: ingressgateway, pod-template-hash: 7b9f6d8c55 } }
    spec:
      containers:
        [{ name: istio-proxy, image: "registry.example.com/istio/proxyv2:1.27.1", ports: [{ containerPort: 8080 }] }]
---
apiVersion: v1
kind: Pod
metadata:
  name: istio-ingressgateway-7b9f6d8c55-d6p9x
  namespace: istio-system
  labels: { istio: ingressgateway, pod-template-hash: 7b9f6d8c55 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: istio-ingressgateway-7b9f6d8c55, controller: true }]
spec:
  nodeName: node-a1
  containers:
    [{ name: istio-proxy, image: "registry.example.com/istio/proxyv2:1.27.1", ports: [{ containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.1.19, conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: v1
kind: Pod
metadata:
  name: istio-ingressgateway-7b9f6d8c55-t3g5m
  namespace: istio-system
  labels: { istio: ingressgateway, pod-template-hash: 7b9f6d8c55 }
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: istio-ingressgateway-7b9f6d8c55, controller: true }]
spec:
  nodeName: node-b1
  containers:
    [{ name: istio-proxy, image: "registry.example.com/istio/proxyv2:1.27.1", ports: [{ containerPort: 8080 }] }]
status: { phase: Running, podIP: 10.244.3.20, conditions: [{ type: Ready, status: "True" }] }
