about: "An except belongs to its block alone: another peer or rule can allow the same address."
answeredBy: kube-network-policies 5f81cc3, Calico 87c1590, netpol-analyzer e54a334, policy-assistant 0eec1b0
route: /reach
questions:
  - ask:
      from: { namespace: billing, kind: StatefulSet, name: ledger }
      to: { ip: 198.51.100.199 }
      port: 443
      protocol: UDP
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { namespace: shop, kind: Deployment, name: api }
      port: 53
      protocol: TCP
    expect: { verdict: DENIED }
  - ask: { from: { ip: 198.51.100.112 }, to: { namespace: shop, kind: Deployment, name: api }, port: 8079 }
    expect: { verdict: ALLOWED }
  - ask: { from: { namespace: shop, kind: Deployment, name: api }, to: { ip: 198.51.100.111 }, port: 443 }
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 198.51.99.255 }, to: { namespace: shop, kind: Deployment, name: web }, port: 9090 }
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { ip: 198.51.100.199 }
      port: 443
      protocol: UDP
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, kind: Deployment, name: api }, to: { ip: 192.0.2.7 }, port: 443, protocol: UDP }
    expect: { verdict: DENIED }
  - ask: { from: { ip: 203.0.113.3 }, to: { namespace: shop, kind: Deployment, name: web }, port: 8080 }
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: Deployment, name: api }
      port: 8080
    expect: { verdict: ALLOWED }
  - ask:
      from: { ip: 203.0.113.4 }
      to: { namespace: shop, kind: Deployment, name: web }
      port: 8080
      protocol: TCP
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 198.51.100.96 }, to: { namespace: shop, kind: Deployment, name: api }, port: 442 }
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 203.0.113.127 }, to: { namespace: shop, kind: Deployment, name: api }, port: 443 }
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: web }
      to: { namespace: shop, kind: Deployment, name: web }
      port: 8080
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: shop, kind: Deployment, name: api }
      to: { namespace: billing, kind: StatefulSet, name: ledger }
      port: 443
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
metadata: { name: ledger, namespace: billing }
spec:
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger, tier: data, pci: "true" } }
    spec:
      containers:
        - name: main
          image: ledger
          ports: [{ name: sql, containerPort: 3306 }, { name: sig, containerPort: 3868, protocol: SCTP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: out, namespace: shop }
spec:
  podSelector: { matchLabels: { app: api } }
  policyTypes: [Egress]
  egress:
    - to: [{ ipBlock: { cidr: 198.51.100.0/24, except: [198.51.100.64/26, 198.51.100.200/32] } }]
      ports: [{ port: 443 }]
    - { to: [{ ipBlock: { cidr: 198.51.100.96/28 } }], ports: [{ port: 443 }] }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: in, namespace: shop }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - { ipBlock: { cidr: 203.0.113.0/25, except: [203.0.113.0/30] } }
        - { ipBlock: { cidr: 192.0.2.7/32 } }
      ports: [{ port: 8080 }]
