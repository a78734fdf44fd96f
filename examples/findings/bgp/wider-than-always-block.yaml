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
            toReceive: { allowed: { prefixes: [{ prefix: 172.16.0.0/12, le: 24 }] } }
