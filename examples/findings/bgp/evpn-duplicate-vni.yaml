apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: tenants, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - { asn: 64512, vrf: red, evpn: { l3vni: { vni: 100, advertisePrefixes: [unicast] } } }
      - { asn: 64512, vrf: blue, evpn: { l3vni: { vni: 100, advertisePrefixes: [unicast] } } }
