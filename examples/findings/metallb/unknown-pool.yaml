apiVersion: metallb.io/v1beta1
kind: L2Advertisement
metadata: { name: office, namespace: metallb-system }
spec: { ipAddressPools: [pubilc] }
