apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: office, namespace: metallb-system }
spec: { myASN: 64512, peerASN: 64700, peerAddress: 10.0.0.5, bfdProfile: fast }
