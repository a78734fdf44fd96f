# What kubeadm leaves in a cluster, from which the kubelet's DNS settings are discovered.
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubelet-config
  namespace: kube-system
data:
  kubelet: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    clusterDNS:
      - 10.96.0.10
    clusterDomain: cluster.local
