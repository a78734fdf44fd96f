about: A neighbour may be sent only prefixes that its router lists.
answeredBy: frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect: { nodes: { node-1: { conflict: bgp/prefix-not-in-router } } }
---
apiVersion: v1
kind: Node
metadata: { name: node-1, labels: { kubernetes.io/hostname: node-1, rack: r3, bgp: "on" } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: uplink, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64520
        prefixes: [2001:db8:5:71::/64, 203.0.113.244/32, 172.18.8.0/22, 10.46.0.0/16]
        neighbors:
          - address: 198.51.100.10
            dualStackAddressFamily: true
            asn: 4200000089
            sourceaddress: lo
            toAdvertise:
              allowed: { prefixes: [203.0.113.244/32, 2001:db8:5:71::/64] }
              withCommunity:
                - { community: 64512:176, prefixes: [203.0.113.244/32] }
                - { community: large:4200000001:7:70, prefixes: [203.0.113.244/32] }
            toReceive:
              allowed: { prefixes: [{ prefix: 192.168.7.0/24, ge: 30, le: 30 }, { prefix: 203.0.113.68/32 }] }
          - address: 192.0.2.253
            asn: 65419
            toAdvertise: { allowed: { prefixes: [172.18.8.0/22, 10.200.0.0/24] } }
  nodeSelector: { matchLabels: { rack: r3 } }
