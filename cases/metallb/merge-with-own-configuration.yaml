about: A hand-written configuration adds a receive filter to the same session.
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
            ip prefix-list 192.0.2.17-allowed-ipv4 seq 1 permit 198.51.100.13/32
            ipv6 prefix-list 192.0.2.17-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.17-out permit 1
            match ip address prefix-list 192.0.2.17-allowed-ipv4
            route-map 192.0.2.17-out permit 2
            match ipv6 address prefix-list 192.0.2.17-allowed-ipv6
            ip prefix-list 192.0.2.17-inpl-ipv4 seq 1 permit 203.0.113.0/24 le 32
            ipv6 prefix-list 192.0.2.17-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.17-in permit 3
            match ip address prefix-list 192.0.2.17-inpl-ipv4
            route-map 192.0.2.17-in permit 4
            match ipv6 address prefix-list 192.0.2.17-inpl-ipv4
            router bgp 64989
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.17 remote-as 65136
            address-family ipv4 unicast
            neighbor 192.0.2.17 activate
            neighbor 192.0.2.17 route-map 192.0.2.17-in in
            neighbor 192.0.2.17 route-map 192.0.2.17-out out
            exit-address-family
            address-family ipv4 unicast
            network 198.51.100.13/32
            exit-address-family
---
apiVersion: v1
kind: Node
metadata: { name: worker-1, labels: { kubernetes.io/hostname: worker-1 } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: speaker, namespace: metallb }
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
metadata: { name: private, namespace: metallb }
spec: { addresses: [198.51.100.0/24] }
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: { name: tor-a, namespace: metallb }
spec: { myASN: 64989, peerASN: 65136, peerAddress: 192.0.2.17 }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: main, namespace: metallb }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: routes-in, namespace: metallb }
spec:
  bgp:
    routers:
      - asn: 64989
        neighbors:
          - address: 192.0.2.17
            asn: 65136
            toReceive: { allowed: { prefixes: [{ prefix: 203.0.113.0/24, le: 32 }] } }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: apps }
spec: { type: LoadBalancer, selector: { app: api }, ports: [{ port: 443 }], clusterIPs: [192.0.2.201] }
status: { loadBalancer: { ingress: [{ ip: 198.51.100.13 }] } }
---
apiVersion: v1
kind: Pod
metadata: { name: api-0, namespace: apps, labels: { app: api } }
spec: { nodeName: worker-1, containers: [{ name: app, image: example.com/app:1 }] }
status: { phase: Running, podIPs: [{ ip: 192.0.2.129 }], conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: api-v4, namespace: apps, labels: { kubernetes.io/service-name: api } }
addressType: IPv4
ports: [{ port: 443 }]
endpoints:
  - addresses: [192.0.2.129]
    nodeName: worker-1
    conditions: { ready: true, serving: true }
    targetRef: { kind: Pod, name: api-0 }
