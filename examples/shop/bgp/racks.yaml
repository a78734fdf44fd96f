# Each node takes a default route from its rack's switch, over the session that MetalLB has with it too.
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: rack-a
  namespace: frr-k8s-system
spec:
  nodeSelector:
    matchLabels:
      rack: a
  bgp:
    bfdProfiles:
      - name: fast
        receiveInterval: 150
        transmitInterval: 150
    routers:
      - asn: 64512
        neighbors:
          - address: 10.0.1.1
            asn: 64601
            holdTime: 9s
            keepaliveTime: 3s
            bfdProfile: fast
            toReceive:
              allowed:
                prefixes:
                  - prefix: 0.0.0.0/0
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: rack-b
  namespace: frr-k8s-system
spec:
  nodeSelector:
    matchLabels:
      rack: b
  bgp:
    bfdProfiles:
      - name: fast
        receiveInterval: 150
        transmitInterval: 150
    routers:
      - asn: 64512
        neighbors:
          - address: 10.0.2.1
            asn: 64602
            holdTime: 9s
            keepaliveTime: 3s
            bfdProfile: fast
            toReceive:
              allowed:
                prefixes:
                  - prefix: 0.0.0.0/0
