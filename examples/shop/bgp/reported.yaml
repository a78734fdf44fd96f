# Made up to show what the daemon reports on a live cluster, with the running configurations cut short.
# Deliberate fault: node-a2 cannot reach the office's router.
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRNodeState
metadata:
  name: node-a1
status:
  lastConversionResult: success
  lastReloadResult: success
  runningConfig: |
    hostname node-a1
    !
    router bgp 64512
     neighbor 10.0.0.5 remote-as 64700
     neighbor 10.0.0.5 password <retracted>
     neighbor 10.0.0.5 ebgp-multihop 255
     neighbor 10.0.1.1 remote-as 64601
     neighbor 10.0.1.1 bfd profile fast
     neighbor 10.0.1.1 timers 3 9
     !
     address-family ipv4 unicast
      network 203.0.113.10/32
     exit-address-family
    exit
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-a1-rack, namespace: frr-k8s-system }
status: { node: node-a1, peer: 10.0.1.1, bgpStatus: Established, bfdStatus: Up }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-a1-office, namespace: frr-k8s-system }
status: { node: node-a1, peer: 10.0.0.5, bgpStatus: Established, bfdStatus: N/A }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRNodeState
metadata:
  name: node-a2
status:
  lastConversionResult: success
  lastReloadResult: success
  runningConfig: |
    hostname node-a2
    !
    router bgp 64512
     neighbor 10.0.0.5 remote-as 64700
     neighbor 10.0.0.5 password <retracted>
     neighbor 10.0.0.5 ebgp-multihop 255
     neighbor 10.0.1.1 remote-as 64601
     neighbor 10.0.1.1 bfd profile fast
     neighbor 10.0.1.1 timers 3 9
     !
     address-family ipv4 unicast
      network 203.0.113.10/32
     exit-address-family
    exit
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-a2-rack, namespace: frr-k8s-system }
status: { node: node-a2, peer: 10.0.1.1, bgpStatus: Established, bfdStatus: Up }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-a2-office, namespace: frr-k8s-system }
status: { node: node-a2, peer: 10.0.0.5, bgpStatus: Active, bfdStatus: N/A }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRNodeState
metadata:
  name: node-b1
status:
  lastConversionResult: success
  lastReloadResult: success
  runningConfig: |
    hostname node-b1
    !
    router bgp 64512
     neighbor 10.0.0.5 remote-as 64700
     neighbor 10.0.0.5 password <retracted>
     neighbor 10.0.0.5 ebgp-multihop 255
     neighbor 10.0.2.1 remote-as 64602
     neighbor 10.0.2.1 bfd profile fast
     neighbor 10.0.2.1 timers 3 9
     !
     address-family ipv4 unicast
      network 203.0.113.10/32
     exit-address-family
    exit
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-b1-rack, namespace: frr-k8s-system }
status: { node: node-b1, peer: 10.0.2.1, bgpStatus: Established, bfdStatus: Up }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-b1-office, namespace: frr-k8s-system }
status: { node: node-b1, peer: 10.0.0.5, bgpStatus: Established, bfdStatus: N/A }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRNodeState
metadata:
  name: node-b2
status:
  lastConversionResult: "failed: multiple hold times specified for neighbor 10.0.2.1"
  lastReloadResult: success
  runningConfig: |
    hostname node-b2
    !
    router bgp 64512
     neighbor 10.0.0.5 remote-as 64700
     neighbor 10.0.0.5 password <retracted>
     neighbor 10.0.0.5 ebgp-multihop 255
     neighbor 10.0.2.1 remote-as 64602
     neighbor 10.0.2.1 bfd profile fast
     neighbor 10.0.2.1 timers 3 9
     !
     address-family ipv4 unicast
      network 203.0.113.10/32
     exit-address-family
    exit
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-b2-rack, namespace: frr-k8s-system }
status: { node: node-b2, peer: 10.0.2.1, bgpStatus: Established, bfdStatus: Up }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-b2-office, namespace: frr-k8s-system }
status: { node: node-b2, peer: 10.0.0.5, bgpStatus: Established, bfdStatus: N/A }
