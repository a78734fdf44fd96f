apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: rack-b, namespace: metallb-system }
spec:
  myASN: 64512
  peerASN: 64602
  peerAddress: 10.0.2.1
  nodeSelectors: [{ matchLabels: { rack: b } }]
