apiVersion: v1
kind: ConfigMap
metadata: { name: kubelet-config, namespace: kube-system }
data:
  kubelet: "clusterDNS: []"
---
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsPolicy: ClusterFirst
  containers: [{ name: web, image: "web:1.0" }]
