# MetalLB gives the ingress gateway its address, and each node announces it to its rack's switch.
apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata:
  name: public
  namespace: metallb-system
spec:
  addresses:
    - 203.0.113.10-203.0.113.29
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata:
  name: public
  namespace: metallb-system
spec:
  ipAddressPools:
    - public
  communities:
    - "64512:100"
---
apiVersion: metallb.io/v1beta1
kind: BFDProfile
metadata:
  name: fast
  namespace: metallb-system
spec:
  receiveInterval: 150
  transmitInterval: 150
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata:
  name: tor-a
  namespace: metallb-system
spec:
  myASN: 64512
  peerASN: 64601
  peerAddress: 10.0.1.1
  holdTime: 9s
  bfdProfile: fast
  nodeSelectors:
    - matchLabels:
        rack: a
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata:
  name: tor-b
  namespace: metallb-system
spec:
  myASN: 64512
  peerASN: 64602
  peerAddress: 10.0.2.1
  holdTime: 9s
  bfdProfile: fast
  nodeSelectors:
    - matchLabels:
        rack: b
