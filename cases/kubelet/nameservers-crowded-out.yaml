about: The node has three nameservers, so the pod's own is cut.
answeredBy: kubelet DNS logic, transcribed and run; pod defaulted by kube-apiserver v1.34.3
route: /dns/pod
questions:
  - ask:
      pod: { namespace: team-a, name: api }
      kubelet:
        clusterDNS: [10.96.0.10]
        clusterDomain: cluster.local
        resolvConf: |
          nameserver 192.0.2.1
          nameserver 192.0.2.2
          nameserver 192.0.2.3
    expect: { nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3], searches: [], options: [] }
---
apiVersion: v1
kind: Pod
metadata: { name: api, namespace: team-a }
spec:
  containers: [{ name: main, image: registry.example.com/app:1 }]
  dnsPolicy: Default
  dnsConfig: { nameservers: [192.0.2.4] }
