apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: red, namespace: frr-k8s-system }
spec:
  bgp:
    routers: [{ asn: 6451200000, vrf: red }]
