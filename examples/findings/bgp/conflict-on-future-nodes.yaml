apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: rack-b, namespace: frr-k8s-system }
spec:
  nodeSelector: { matchLabels: { rack: b } }
  bgp:
    routers: [{ asn: 64513 }]
