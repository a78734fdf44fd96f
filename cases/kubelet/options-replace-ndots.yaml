about: An option of the pod replaces the one of the same name.
answeredBy: kubelet DNS logic, transcribed and run; pod defaulted by kube-apiserver v1.34.3
route: /dns/pod
questions:
  - ask:
      pod: { namespace: monitoring, name: web }
      kubelet:
        clusterDNS: [10.96.0.10]
        clusterDomain: cluster.local
        resolvConf: |
          nameserver 192.0.2.1
          nameserver 192.0.2.2
          search corp.example.com lab.example.com
          options timeout:2 edns0
    expect:
      nameservers: [10.96.0.10]
      searches:
        - monitoring.svc.cluster.local
        - svc.cluster.local
        - cluster.local
        - corp.example.com
        - lab.example.com
      options: [ndots:1]
---
apiVersion: v1
kind: Pod
metadata: { name: web, namespace: monitoring }
spec:
  containers: [{ name: main, image: registry.example.com/app:1 }]
  dnsConfig: { options: [{ name: ndots, value: "1" }] }
