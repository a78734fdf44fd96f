apiVersion: v1
kind: Node
metadata:
  name: node-a1
  labels: { rack: a, kubernetes.io/hostname: node-a1 }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: speaker, namespace: metallb-system }
spec:
  selector: { matchLabels: { component: speaker } }
  template:
    metadata: { labels: { component: speaker } }
    spec:
      containers:
        - { name: speaker, image: "speaker:1.0", env: [{ name: METALLB_BGP_TYPE, value: frr-k8s }] }
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: rack-a, namespace: metallb-system }
spec: { myASN: 64512, peerASN: 64601, peerAddress: 10.0.1.1 }
---
apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata: { name: public, namespace: metallb-system }
spec: { addresses: [203.0.113.0/28] }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: public, namespace: metallb-system }
spec: { ipAddressPools: [public] }
