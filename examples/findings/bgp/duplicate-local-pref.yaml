apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: office, namespace: frr-k8s-system }
spec:
  bgp:
    routers:
      - asn: 64512
        prefixes: [203.0.113.0/24, 198.51.100.0/24]
        neighbors:
          - address: 10.0.0.5
            asn: 64512
            toAdvertise:
              allowed: { mode: all }
              withLocalPref:
                - { localPref: 200, prefixes: [203.0.113.0/24] }
                - { localPref: 200, prefixes: [198.51.100.0/24] }
