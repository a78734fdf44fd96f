about: The source's egress and the destination's ingress must both allow it.
answeredBy: kube-network-policies 5f81cc3, Calico 87c1590, netpol-analyzer e54a334, policy-assistant 0eec1b0
route: /reach
questions:
  - ask:
      from: { ip: 198.51.100.9 }
      to: { namespace: kube-system, kind: Deployment, name: coredns }
      port: 5431
      protocol: UDP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: CronJob, name: report }
      to: { namespace: kube-system, kind: Deployment, name: coredns }
      port: 53
      protocol: UDP
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: Deployment, name: api }
      port: 8000
      protocol: UDP
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: kube-system, kind: Deployment, name: coredns }
      port: 53
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: CronJob, name: report }
      port: 8000
    expect: { verdict: DENIED }
  - ask: { from: { ip: 198.51.100.9 }, to: { namespace: kube-system, kind: Deployment, name: coredns }, port: 8000 }
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: kube-system, kind: Deployment, name: coredns }
      port: 53
      protocol: UDP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: kube-system, kind: Deployment, name: coredns }
      to: { ip: 198.51.100.9 }
      port: 5432
      protocol: UDP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { namespace: shop, kind: StatefulSet, name: db }
      port: 5432
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: Deployment, name: api }
      port: 8000
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { namespace: shop, kind: StatefulSet, name: db }
      port: 5432
      protocol: UDP
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { namespace: shop, kind: Deployment, name: api }
      port: 9090
      protocol: UDP
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: CronJob, name: report }
      to: { ip: 198.51.100.9 }
      port: 5432
      protocol: UDP
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: kube-system, kind: Deployment, name: coredns }
      port: 8125
    expect: { verdict: DENIED }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: retail, env: prod } }
---
apiVersion: v1
kind: Namespace
metadata: { name: kube-system }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop }
spec:
  replicas: 2
  selector: { matchLabels: { app: web, tier: front } }
  template:
    metadata: { labels: { app: web, tier: front } }
    spec:
      containers:
        - { name: main, image: web, ports: [{ name: http, containerPort: 8080 }] }
        - { name: side, image: side, ports: [{ name: metrics, containerPort: 9090 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, namespace: shop }
spec:
  replicas: 3
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api, tier: back, version: v1 } }
    spec:
      containers:
        - name: main
          image: api
          ports: [{ name: http, containerPort: 8000 }, { name: grpc, containerPort: 9000 }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db, namespace: shop }
spec:
  replicas: 2
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db, tier: data } }
    spec:
      containers:
        - name: main
          image: db
          ports: [{ name: sql, containerPort: 5432 }, { name: metrics, containerPort: 9187 }]
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report, namespace: shop, labels: { app: api, tier: back } }
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec:
      template:
        metadata: { labels: { app: report } }
        spec: { restartPolicy: Never, containers: [{ name: main, image: report }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: coredns, namespace: kube-system }
spec:
  selector: { matchLabels: { k8s-app: kube-dns } }
  template:
    metadata: { labels: { k8s-app: kube-dns } }
    spec:
      containers:
        - name: main
          image: coredns
          ports: [{ name: dns, containerPort: 53, protocol: UDP }, { name: dns-tcp, containerPort: 53 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: deny, namespace: shop }
spec: { podSelector: {}, policyTypes: [Ingress, Egress] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web, namespace: shop }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Egress]
  egress:
    - { to: [{ podSelector: { matchExpressions: [{ key: tier, operator: In, values: [back, data] }] } }] }
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
          podSelector: { matchLabels: { k8s-app: kube-dns } }
      ports: [{ protocol: UDP, port: 53 }, { protocol: TCP, port: 53 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: api, namespace: shop }
spec:
  podSelector: { matchLabels: { app: api } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{ podSelector: { matchExpressions: [{ key: app, operator: In, values: [web, report] }] } }]
      ports: [{ port: 8000 }]
  egress: [{ to: [{ podSelector: { matchLabels: { app: db } } }], ports: [{ port: 5432 }] }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: db, namespace: shop }
spec:
  podSelector: { matchLabels: { app: db } }
  policyTypes: [Ingress]
  ingress: [{ from: [{ podSelector: { matchLabels: { app: api } } }] }]
