# Each node peers with its rack's switch: it offers the ingress address, and takes a default route.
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
        prefixes:
          - 203.0.113.10/32 # the ingress gateway
        neighbors:
          - address: 10.0.1.1
            asn: 64601
            holdTime: 9s
            keepaliveTime: 3s
            bfdProfile: fast
            toAdvertise:
              allowed:
                prefixes:
                  - 203.0.113.10/32
              withCommunity:
                - community: "64512:100"
                  prefixes:
                    - 203.0.113.10/32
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
        prefixes:
          - 203.0.113.10/32 # the ingress gateway
        neighbors:
          - address: 10.0.2.1
            asn: 64602
            holdTime: 9s
            keepaliveTime: 3s
            bfdProfile: fast
            toAdvertise:
              allowed:
                prefixes:
                  - 203.0.113.10/32
              withCommunity:
                - community: "64512:100"
                  prefixes:
                    - 203.0.113.10/32
            toReceive:
              allowed:
                prefixes:
                  - prefix: 0.0.0.0/0
