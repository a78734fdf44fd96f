# Every node learns the office's networks from a router two hops away.
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: office
  namespace: frr-k8s-system
spec:
  bgp:
    routers:
      - asn: 64512
        neighbors:
          - address: 10.0.0.5
            asn: 64700
            ebgpMultiHop: true
            password: example-only
            toReceive:
              allowed:
                prefixes:
                  - prefix: 172.16.0.0/16
                    le: 24
                  # Deliberate mistake: with no "le", the warehouse's /24s are not accepted.
                  - prefix: 172.20.0.0/16
