apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata: { name: office, namespace: metallb-system }
spec: { addresses: [198.51.100.10] }
