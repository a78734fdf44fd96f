apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: red, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        vrf: red
        evpn: { l3vni: { vni: 100, importRTs: ["64512:100"], advertisePrefixes: [unicast] } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: red-new, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        vrf: red
        evpn: { l3vni: { vni: 100, advertisePrefixes: [unicast] } }
