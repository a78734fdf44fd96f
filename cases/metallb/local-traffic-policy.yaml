about: With externalTrafficPolicy Local, only nodes with an endpoint that can serve announce the address.
answeredBy: MetalLB 7938d3f and frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect:
      nodes:
        node-a:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname node-a
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ip prefix-list 192.0.2.24-allowed-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.24-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.24-out permit 1
            match ip address prefix-list 192.0.2.24-allowed-ipv4
            route-map 192.0.2.24-out permit 2
            match ipv6 address prefix-list 192.0.2.24-allowed-ipv6
            ip prefix-list 192.0.2.24-inpl-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.24-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.24-in permit 3
            match ip address prefix-list 192.0.2.24-inpl-ipv4
            route-map 192.0.2.24-in permit 4
            match ipv6 address prefix-list 192.0.2.24-inpl-ipv4
            router bgp 64822
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.24 remote-as 65446
            address-family ipv4 unicast
            neighbor 192.0.2.24 activate
            neighbor 192.0.2.24 route-map 192.0.2.24-in in
            neighbor 192.0.2.24 route-map 192.0.2.24-out out
            exit-address-family
        node-b:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname node-b
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ip prefix-list 192.0.2.24-allowed-ipv4 seq 1 permit 203.0.113.4/32
            ipv6 prefix-list 192.0.2.24-allowed-ipv6 seq 1 deny any
            route-map 192.0.2.24-out permit 1
            match ip address prefix-list 192.0.2.24-allowed-ipv4
            route-map 192.0.2.24-out permit 2
            match ipv6 address prefix-list 192.0.2.24-allowed-ipv6
            ip prefix-list 192.0.2.24-inpl-ipv4 seq 1 deny any
            ipv6 prefix-list 192.0.2.24-inpl-ipv4 seq 2 deny any
            route-map 192.0.2.24-in permit 3
            match ip address prefix-list 192.0.2.24-inpl-ipv4
            route-map 192.0.2.24-in permit 4
            match ipv6 address prefix-list 192.0.2.24-inpl-ipv4
            router bgp 64822
            no bgp ebgp-requires-policy
            no bgp network import-check
            no bgp default ipv4-unicast
            bgp graceful-restart preserve-fw-state
            neighbor 192.0.2.24 remote-as 65446
            address-family ipv4 unicast
            neighbor 192.0.2.24 activate
            neighbor 192.0.2.24 route-map 192.0.2.24-in in
            neighbor 192.0.2.24 route-map 192.0.2.24-out out
            exit-address-family
            address-family ipv4 unicast
            network 203.0.113.4/32
            exit-address-family
---
apiVersion: v1
kind: Node
metadata: { name: node-a, labels: { kubernetes.io/hostname: node-a } }
---
apiVersion: v1
kind: Node
metadata: { name: node-b, labels: { kubernetes.io/hostname: node-b } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: metallb-speaker, namespace: metallb-system }
spec:
  selector: { matchLabels: { app.kubernetes.io/name: metallb, app.kubernetes.io/component: speaker } }
  template:
    metadata: { labels: { app.kubernetes.io/name: metallb, app.kubernetes.io/component: speaker } }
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
spec: { myASN: 64822, peerASN: 65446, peerAddress: 192.0.2.24 }
---
apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: main, namespace: metallb-system }
---
apiVersion: v1
kind: Service
metadata: { name: ingress, namespace: shop }
spec:
  type: LoadBalancer
  selector: { app: ingress }
  ports: [{ port: 443 }]
  clusterIPs: [192.0.2.201]
  externalTrafficPolicy: Local
status: { loadBalancer: { ingress: [{ ip: 203.0.113.4 }] } }
---
apiVersion: v1
kind: Pod
metadata: { name: ingress-0, namespace: shop, labels: { app: ingress } }
spec: { nodeName: node-a, containers: [{ name: app, image: example.com/app:1 }] }
status: { phase: Running, podIPs: [{ ip: 192.0.2.129 }], conditions: [{ type: Ready, status: "False" }] }
---
apiVersion: v1
kind: Pod
metadata: { name: ingress-1, namespace: shop, labels: { app: ingress } }
spec: { nodeName: node-b, containers: [{ name: app, image: example.com/app:1 }] }
status: { phase: Running, podIPs: [{ ip: 192.0.2.130 }], conditions: [{ type: Ready, status: "True" }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: ingress-v4, namespace: shop, labels: { kubernetes.io/service-name: ingress } }
addressType: IPv4
ports: [{ port: 443 }]
endpoints:
  - addresses: [192.0.2.129]
    nodeName: node-a
    conditions: { ready: false, serving: false }
    targetRef: { kind: Pod, name: ingress-0 }
  - addresses: [192.0.2.130]
    nodeName: node-b
    conditions: { ready: true, serving: true }
    targetRef: { kind: Pod, name: ingress-1 }
