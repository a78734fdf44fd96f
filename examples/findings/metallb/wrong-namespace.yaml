apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata: { name: office, namespace: shop }
spec: { addresses: [198.51.100.0/28] }
