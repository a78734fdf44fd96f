apiVersion: v1
kind: ConfigMap
metadata: { name: kubelet-config, namespace: kube-system }
data:
  kubelet: |
    clusterDNS: [10.96.0.10]
    clusterDomain: cluster.local
