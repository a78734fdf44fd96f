apiVersion: frrk8s.metallb.io/v1beta1
kind: BGPSessionState
metadata: { name: node-a1-uplink, namespace: frr-k8s-system }
status: { node: node-a1, peer: 10.0.1.1, bgpStatus: Active }
