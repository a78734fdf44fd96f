# The storage team's node learns the backup network from its rack's switch.
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata:
  name: storage
  namespace: frr-k8s-system
spec:
  nodeSelector:
    matchLabels:
      kubernetes.io/hostname: node-b2
  bgp:
    routers:
      - asn: 64512
        neighbors:
          # Deliberate mistake: rack-b and tor-b set timers for this switch, and leaving them out here means the defaults.
          - address: 10.0.2.1
            asn: 64602
            toReceive:
              allowed:
                prefixes:
                  - prefix: 192.168.40.0/22
                    le: 24
