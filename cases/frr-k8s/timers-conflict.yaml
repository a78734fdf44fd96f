about: One entry sets a keepalive and the other leaves the default, so the node takes neither.
answeredBy: frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect: { nodes: { node-1: { conflict: bgp/neighbor-timers-conflict } } }
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: { kubernetes.io/hostname: node-1, rack: r3, node-role.kubernetes.io/control-plane: "" }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: team-10, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64764
        id: 10.255.0.240
        prefixes: [192.168.61.0/24, 10.67.0.0/16, 172.30.8.0/22, 172.25.8.0/22, 172.22.8.0/22, 192.168.41.0/24]
        neighbors:
          - address: 198.51.100.9
            asn: 64764
            toReceive: { allowed: { prefixes: [{ prefix: 10.45.0.0/16, le: 32 }] } }
          - { address: 192.0.2.252, asn: 4200000037, holdTime: 180s, keepaliveTime: 30s }
  nodeSelector: { matchExpressions: [{ key: rack, operator: In, values: [r3, other] }] }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: extra, namespace: frr-k8s-system }
spec: { bgp: { routers: [{ asn: 64764, neighbors: [{ address: 192.0.2.252, asn: 4200000037 }] }] } }
