about: A hand-written configuration disagrees with a BGPPeer on the timers of their session.
answeredBy: MetalLB 7938d3f and frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect:
      nodes:
        worker-1: { conflict: bgp/neighbor-timers-conflict }
        worker-2:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname worker-2
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ip prefix-list 192.0.2.23-allowed-ipv4 seq 1 permit 203.0.113.19/32
            ipv6 prefix-list 192.0.2.23-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.23-out permit 1
            match ip address prefix-list 192.0.2.23-allowed-ipv4
            route-map 192.0.2.23-out permit 2
            match ipv6 address prefix-list 192.0.2.23-allowed-ipv6
            ip prefix-list 192.0.2.23-inpl-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.23-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.23-in permit 3
            match ip address prefix-list 192.0.2.23-inpl-ipv4
            route-map 192.0.2.23-in permit 4
            match ipv6 address prefix-list 192.0.2.23-inpl-ipv4
            router bgp 4200000880
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.23 remote-as 65124
            neighbor 192.0.2.23 timers 30 90
            address-family ipv4 unicast
            neighbor 192.0.2.23 activate
            neighbor 192.0.2.23 route-map 192.0.2.23-in in
            neighbor 192.0.2.23 route-map 192.0.2.23-out out
            exit-address-family
            address-family ipv4 unicast
            network 203.0.113.19/32
            exit-address-family
---
apiVersion: v1
kind: Node
metadata: { name: worker-1, labels: { kubernetes.io/hostname: worker-1, rack: r1 } }
---
apiVersion: v1
kind: Node
metadata: { name: worker-2, labels: { kubernetes.io/hostname: worker-2, rack: r2 } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: speaker, namespace: metallb-system }
spec:
  selector: { matchLabels: { app: metallb, component: speaker } }
  template:
    metadata: { labels: { app: metallb, component: speaker } }
    spec:
      containers:
        - name: speaker
          image: example.com/metallb/speaker:main
          env: [{ name: METALLB_BGP_TYPE, value: frr-k8s }]
---
apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata: { name: lab, namespace: metallb-system }
spec: { addresses: [203.0.113.0/24] }
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: tor-a, namespace: metallb-system }
spec: { myASN: 4200000880, peerASN: 65124, peerAddress: 192.0.2.23, holdTime: 90s }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: main, namespace: metallb-system }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: from-fabric, namespace: metallb-system }
spec:
  nodeSelector: { matchLabels: { rack: r1 } }
  bgp:
    routers:
      - asn: 4200000880
        neighbors: [{ address: 192.0.2.23, asn: 65124, toReceive: { allowed: { mode: all } } }]
---
apiVersion: v1
kind: Service
metadata: { name: db, namespace: shop }
spec: { type: LoadBalancer, selector: { app: db }, ports: [{ port: 443 }], clusterIPs: [192.0.2.201] }
status: { loadBalancer: { ingress: [{ ip: 203.0.113.19 }] } }
---
apiVersion: v1
kind: Pod
metadata: { name: db-0, namespace: shop, labels: { app: db } }
spec: { nodeName: worker-1, containers: [{ name: app, image: example.com/app:1 }] }
status: { phase: Running, podIPs: [{ ip: 192.0.2.129 }], conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: db-v4, namespace: shop, labels: { kubernetes.io/service-name: db } }
addressType: IPv4
ports: [{ port: 443 }]
endpoints:
  - addresses: [192.0.2.129]
    nodeName: worker-1
    conditions: { ready: true, serving: true }
    targetRef: { kind: Pod, name: db-0 }
