about: A hold time of 180 s removes the whole timers line.
answeredBy: frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect:
      nodes:
        worker-4:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname worker-4
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ip prefix-list 192.0.2.9-allowed-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.9-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.9-out permit 1
            match ip address prefix-list 192.0.2.9-allowed-ipv4
            route-map 192.0.2.9-out permit 2
            match ipv6 address prefix-list 192.0.2.9-allowed-ipv6
            ip prefix-list 192.0.2.9-inpl-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.9-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.9-in permit 3
            match ip address prefix-list 192.0.2.9-inpl-ipv4
            route-map 192.0.2.9-in permit 4
            match ipv6 address prefix-list 192.0.2.9-inpl-ipv4
            router bgp 4200000099
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.9 remote-as 64640
            address-family ipv4 unicast
            neighbor 192.0.2.9 activate
            neighbor 192.0.2.9 route-map 192.0.2.9-in in
            neighbor 192.0.2.9 route-map 192.0.2.9-out out
            exit-address-family
---
apiVersion: v1
kind: Node
metadata: { name: worker-4, labels: { kubernetes.io/hostname: worker-4 } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: a, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - { asn: 4200000099, neighbors: [{ address: 192.0.2.9, asn: 64640, holdTime: 3m, keepaliveTime: 20s }] }
