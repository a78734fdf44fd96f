about: Aliases, large communities and leading zeros; two advertisements are joined.
answeredBy: MetalLB 7938d3f and frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect:
      nodes:
        worker-1:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname worker-1
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ip prefix-list 192.0.2.38-64512:7-ip-community-prefixes seq 1 permit 203.0.113.14/32
            route-map 192.0.2.38-out permit 1
            match ip address prefix-list 192.0.2.38-64512:7-ip-community-prefixes
            set community 64512:7 additive
            on-match next
            ip prefix-list 192.0.2.38-65535:65281-ip-community-prefixes seq 1 permit 203.0.113.14/32
            route-map 192.0.2.38-out permit 2
            match ip address prefix-list 192.0.2.38-65535:65281-ip-community-prefixes
            set community 65535:65281 additive
            on-match next
            ip prefix-list 192.0.2.38-9:1-ip-community-prefixes seq 1 permit 203.0.113.14/32
            route-map 192.0.2.38-out permit 3
            match ip address prefix-list 192.0.2.38-9:1-ip-community-prefixes
            set community 9:1 additive
            on-match next
            ip prefix-list 192.0.2.38-large:64585:1:4-ip-community-prefixes seq 1 permit 203.0.113.14/32
            route-map 192.0.2.38-out permit 4
            match ip address prefix-list 192.0.2.38-large:64585:1:4-ip-community-prefixes
            set large-community 64585:1:4 additive
            on-match next
            ip prefix-list 192.0.2.38-allowed-ipv4 seq 1 permit 203.0.113.14/32
            ipv6 prefix-list 192.0.2.38-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.38-out permit 5
            match ip address prefix-list 192.0.2.38-allowed-ipv4
            route-map 192.0.2.38-out permit 6
            match ipv6 address prefix-list 192.0.2.38-allowed-ipv6
            ip prefix-list 192.0.2.38-inpl-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.38-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.38-in permit 7
            match ip address prefix-list 192.0.2.38-inpl-ipv4
            route-map 192.0.2.38-in permit 8
            match ipv6 address prefix-list 192.0.2.38-inpl-ipv4
            router bgp 64585
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.38 remote-as 65247
            address-family ipv4 unicast
            neighbor 192.0.2.38 activate
            neighbor 192.0.2.38 route-map 192.0.2.38-in in
            neighbor 192.0.2.38 route-map 192.0.2.38-out out
            exit-address-family
            address-family ipv4 unicast
            network 203.0.113.14/32
            exit-address-family
---
apiVersion: v1
kind: Node
metadata: { name: worker-1, labels: { kubernetes.io/hostname: worker-1 } }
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
metadata: { name: private, namespace: metallb-system }
spec: { addresses: [203.0.113.0/24] }
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: tor-a, namespace: metallb-system }
spec: { myASN: 64585, peerASN: 65247, peerAddress: 192.0.2.38 }
---
apiVersion: metallb.io/v1beta1
kind: Community
metadata: { name: names, namespace: metallb-system }
spec: { communities: [{ name: no-export, value: 65535:65281 }, { name: site, value: large:64585:1:4 }] }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: main, namespace: metallb-system }
spec: { communities: [no-export, site, 64512:007] }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: second, namespace: metallb-system }
spec: { communities: [65535:65281, "9:1"] }
---
apiVersion: v1
kind: Service
metadata: { name: mqtt, namespace: apps }
spec: { type: LoadBalancer, selector: { app: mqtt }, ports: [{ port: 443 }], clusterIPs: [192.0.2.201] }
status: { loadBalancer: { ingress: [{ ip: 203.0.113.14 }] } }
---
apiVersion: v1
kind: Pod
metadata: { name: mqtt-0, namespace: apps, labels: { app: mqtt } }
spec: { nodeName: worker-1, containers: [{ name: app, image: example.com/app:1 }] }
status: { phase: Running, podIPs: [{ ip: 192.0.2.129 }], conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: mqtt-v4, namespace: apps, labels: { kubernetes.io/service-name: mqtt } }
addressType: IPv4
ports: [{ port: 443 }]
endpoints:
  - addresses: [192.0.2.129]
    nodeName: worker-1
    conditions: { ready: true, serving: true }
    targetRef: { kind: Pod, name: mqtt-0 }
