apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: office, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - address: router.example.com
            asn: 64601
