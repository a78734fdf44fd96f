apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: red, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        vrf: red
        id: "2001:db8::11"
