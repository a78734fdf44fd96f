apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: summary, namespace: metallb-system }
spec: { ipAddressPools: [public], aggregationLength: 24 }
