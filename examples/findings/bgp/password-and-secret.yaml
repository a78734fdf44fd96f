apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: office, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - address: 10.0.0.5
            asn: 64601
            password: example
            passwordSecret: { name: office }
