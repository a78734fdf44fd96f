apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: office, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - { address: "2001:db8::5", asn: 64601 }
          - { address: "2001:db8:0::5", asn: 64601 }
