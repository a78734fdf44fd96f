about: Two selectors in one peer must both hold; in two peers either may.
answeredBy: kube-network-policies 5f81cc3, Calico 87c1590, netpol-analyzer e54a334, policy-assistant 0eec1b0
route: /reach
questions:
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: Deployment, name: web }
      port: 3000
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: StatefulSet, name: db }
      to: { namespace: monitoring, kind: StatefulSet, name: prometheus }
      port: 8443
    expect: { verdict: DENIED }
  - ask: { from: { ip: 198.51.100.9 }, to: { namespace: monitoring, kind: DaemonSet, name: statsd }, port: 9090 }
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: CronJob, name: report }
      to: { namespace: shop, kind: Deployment, name: web }
      port: 53
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: billing, kind: Deployment, name: api }
      to: { namespace: shop, kind: Deployment, name: web }
      port: 53
      protocol: TCP
    expect: { verdict: ALLOWED }
  - ask:
      from: { ip: 198.51.100.9 }
      to: { namespace: billing, kind: Deployment, name: api }
      port: 9090
      protocol: TCP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: monitoring, kind: DaemonSet, name: statsd }
      port: 9000
      protocol: TCP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: monitoring, kind: StatefulSet, name: prometheus }
      port: 3000
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: StatefulSet, name: db }
      to: { namespace: shop, kind: StatefulSet, name: db }
      port: 9187
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: StatefulSet, name: db }
      to: { namespace: monitoring, kind: DaemonSet, name: statsd }
      port: 9000
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: monitoring, kind: StatefulSet, name: prometheus }
      port: 9090
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: StatefulSet, name: db }
      to: { namespace: shop, kind: CronJob, name: report }
      port: 9187
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: StatefulSet, name: db }
      to: { namespace: billing, kind: Deployment, name: api }
      port: 8443
      protocol: TCP
    expect: { verdict: ALLOWED }
  - ask:
      from: { ip: 198.51.100.9 }
      to: { namespace: monitoring, kind: StatefulSet, name: prometheus }
      port: 9090
      protocol: TCP
    expect: { verdict: DENIED }
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: retail, env: prod } }
---
apiVersion: v1
kind: Namespace
metadata: { name: billing, labels: { team: finance, env: prod } }
---
apiVersion: v1
kind: Namespace
metadata: { name: monitoring, labels: { purpose: ops } }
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
metadata: { name: api, namespace: billing }
spec:
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api, tier: back } }
    spec: { containers: [{ name: main, image: api, ports: [{ name: http, containerPort: 8443 }] }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: prometheus, namespace: monitoring }
spec:
  selector: { matchLabels: { app: prometheus } }
  template:
    metadata: { labels: { app: prometheus } }
    spec: { containers: [{ name: main, image: prometheus, ports: [{ name: http, containerPort: 9090 }] }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: statsd, namespace: monitoring }
spec:
  selector: { matchLabels: { app: statsd } }
  template:
    metadata: { labels: { app: statsd } }
    spec:
      containers:
        - { name: main, image: statsd, ports: [{ name: metrics, containerPort: 8125, protocol: UDP }] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: db, namespace: shop }
spec:
  podSelector: { matchLabels: { app: db } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - { namespaceSelector: { matchLabels: { team: finance } }, podSelector: { matchLabels: { app: api } } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web, namespace: shop }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - { namespaceSelector: { matchLabels: { team: finance } } }
        - { podSelector: { matchLabels: { app: api } } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: in, namespace: monitoring }
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress: [{ from: [{ namespaceSelector: {}, podSelector: { matchLabels: { tier: front } } }] }]
