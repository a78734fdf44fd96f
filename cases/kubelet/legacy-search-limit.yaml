about: Under the legacy limits, the merged search list is cut from its end.
answeredBy: kubelet DNS logic, transcribed and run; pod defaulted by kube-apiserver v1.34.3
route: /dns/pod
questions:
  - ask:
      pod: { namespace: default, name: tool }
      kubelet:
        clusterDNS: [10.96.0.10]
        clusterDomain: cluster.local
        resolvConf: |
          nameserver 192.0.2.1
          search n1.example.com
      limits: LEGACY
    expect:
      nameservers: [10.96.0.10]
      searches:
        - default.svc.cluster.local
        - svc.cluster.local
        - cluster.local
        - n1.example.com
        - p1.example.com
        - p2.example.com
      options: [ndots:5]
---
apiVersion: v1
kind: Pod
metadata: { name: tool, namespace: default }
spec:
  containers: [{ name: main, image: registry.example.com/app:1 }]
  dnsConfig: { searches: [p1.example.com, p2.example.com, p3.example.com] }
