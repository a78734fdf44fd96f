apiVersion: metallb.io/v1beta1
kind: BGPAdvertisement
metadata: { name: preferred, namespace: metallb-system }
spec: { ipAddressPools: [public], localPref: 200 }
