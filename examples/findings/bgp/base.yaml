apiVersion: v1
kind: Node
metadata:
  name: node-a1
  labels: { rack: a }
spec: { podCIDR: 10.244.1.0/24 }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: frr-k8s-daemon, namespace: frr-k8s-system }
spec:
  selector: { matchLabels: { app.kubernetes.io/component: frr-k8s } }
  template:
    metadata: { labels: { app.kubernetes.io/component: frr-k8s } }
    spec:
      containers:
        - {
            name: controller,
            image: "controller:1.0",
            args: [--namespace=frr-k8s-system, --always-block=172.31.0.0/16],
          }
---
# With no nodeSelector, it applies to every node.
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: uplink, namespace: frr-k8s-system }
spec:
  bgp:
    bfdProfiles: [{ name: fast, receiveInterval: 150 }]
    routers:
      - asn: 64512
        id: 10.0.1.11
        neighbors:
          - { address: 10.0.1.1, asn: 64601, bfdProfile: fast }
