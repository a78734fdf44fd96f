apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: public, namespace: metallb-system }
spec:
  ipAddressPools: [public]
  nodeSelectors:
    - matchExpressions: [{ key: rack, operator: Equals, values: [a] }]
