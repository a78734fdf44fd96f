about: Raw text is appended by priority, then by name.
answeredBy: frr-k8s 43dd6d6
route: /bgp/nodes
questions:
  - expect:
      nodes:
        worker-4:
          config: |-
            log stdout informational
            log timestamp precision 3
            hostname worker-4
            ip nht resolve-via-default
            ipv6 nht resolve-via-default
            ! from team-10
            ! from team-9
            ! from uplink
            ! from base
---
apiVersion: v1
kind: Node
metadata: { name: worker-4, labels: { kubernetes.io/hostname: worker-4 } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: team-9, namespace: frr-k8s-system }
spec: { raw: { rawConfig: "! from team-9", priority: 2 } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: uplink, namespace: frr-k8s-system }
spec: { raw: { rawConfig: "! from uplink", priority: 2 } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: base, namespace: frr-k8s-system }
spec: { raw: { rawConfig: "! from base", priority: 10 } }
---
apiVersion: frrk8s.metallb.io/v1beta1
kind: FRRConfiguration
metadata: { name: team-10, namespace: frr-k8s-system }
spec: { raw: { rawConfig: "! from team-10" } }
