about: Pass leads to NetworkPolicies, and from there to the BaselineAdminNetworkPolicy.
answeredBy: kube-network-policies 5f81cc3, netpol-analyzer e54a334, policy-assistant 0eec1b0
route: /reach
questions:
  - ask: { from: { namespace: shop, name: web-0 }, to: { namespace: shop, name: api-0 }, port: 9000 }
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: shop, name: api-0 }
      to: { namespace: billing, name: api-0 }
      port: 8125
      protocol: UDP
    expect: { verdict: DENIED }
  - ask: { from: { namespace: staging, name: web-0 }, to: { ip: 198.51.100.9 }, port: 5431, protocol: UDP }
    expect: { verdict: ALLOWED }
  - ask: { from: { namespace: shop, name: api-0 }, to: { namespace: billing, name: api-0 }, port: 5432 }
    expect: { verdict: ALLOWED }
  - ask:
      from: { namespace: staging, name: web-0 }
      to: { namespace: shop, name: api-0 }
      port: 5431
      protocol: UDP
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, name: web-0 }, to: { namespace: shop, name: api-0 }, port: 5432 }
    expect: { verdict: ALLOWED }
  - ask: { from: { namespace: shop, name: db-0 }, to: { namespace: billing, name: api-0 }, port: 3000 }
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, name: api-0 }, to: { namespace: shop, name: web-0 }, port: 5432 }
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 198.51.100.9 }, to: { namespace: shop, name: db-0 }, port: 3305, protocol: TCP }
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 198.51.100.9 }, to: { namespace: shop, name: api-0 }, port: 9000 }
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, name: web-0 }, to: { namespace: billing, name: api-0 }, port: 5432 }
    expect: { verdict: DENIED }
  - ask:
      from: { namespace: billing, name: api-0 }
      to: { namespace: shop, name: api-0 }
      port: 3305
      protocol: UDP
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, name: api-0 }, to: { namespace: shop, name: db-0 }, port: 5432, protocol: UDP }
    expect: { verdict: DENIED }
  - ask: { from: { namespace: shop, name: api-0 }, to: { namespace: shop, name: db-0 }, port: 3306 }
    expect: { verdict: ALLOWED }
  - ask: { from: { ip: 198.51.100.9 }, to: { namespace: billing, name: api-0 }, port: 3000 }
    expect: { verdict: ALLOWED }
  - ask: { from: { namespace: shop, name: api-0 }, to: { namespace: shop, name: web-0 }, port: 3306, protocol: UDP }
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
metadata: { name: staging, labels: { team: retail, env: test } }
---
apiVersion: v1
kind: Pod
metadata: { name: web-0, namespace: shop, labels: { app: web, tier: front } }
spec:
  containers:
    - { name: main, image: web, ports: [{ name: http, containerPort: 8080 }] }
    - { name: side, image: side, ports: [{ name: metrics, containerPort: 9090 }] }
status:
  phase: Running
  podIP: 10.244.0.11
  podIPs: [{ ip: 10.244.0.11 }]
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: v1
kind: Pod
metadata: { name: api-0, namespace: shop, labels: { app: api, tier: back, version: v1 } }
spec:
  containers:
    - name: main
      image: api
      ports: [{ name: http, containerPort: 8000 }, { name: grpc, containerPort: 9000 }]
status:
  phase: Running
  podIP: 10.244.1.12
  podIPs: [{ ip: 10.244.1.12 }]
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: v1
kind: Pod
metadata: { name: db-0, namespace: shop, labels: { app: db, tier: data } }
spec:
  containers:
    - name: main
      image: db
      ports: [{ name: sql, containerPort: 5432 }, { name: metrics, containerPort: 9187 }]
status:
  phase: Running
  podIP: 10.244.2.13
  podIPs: [{ ip: 10.244.2.13 }]
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: v1
kind: Pod
metadata: { name: api-0, namespace: billing, labels: { app: api, tier: back } }
spec: { containers: [{ name: main, image: api, ports: [{ name: http, containerPort: 8443 }] }] }
status:
  phase: Running
  podIP: 10.244.1.15
  podIPs: [{ ip: 10.244.1.15 }]
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: v1
kind: Pod
metadata: { name: web-0, namespace: staging, labels: { app: web, tier: front, canary: "" } }
spec: { containers: [{ name: main, image: web, ports: [{ name: http, containerPort: 3000 }] }] }
status:
  phase: Running
  podIP: 10.244.0.17
  podIPs: [{ ip: 10.244.0.17 }]
  conditions: [{ type: Ready, status: "True" }]
---
apiVersion: policy.networking.k8s.io/v1alpha1
kind: AdminNetworkPolicy
metadata: { name: delegate }
spec:
  priority: 10
  subject: { namespaces: { matchLabels: { env: prod } } }
  ingress: [{ action: Pass, from: [{ namespaces: { matchLabels: { env: prod } } }] }]
---
apiVersion: policy.networking.k8s.io/v1alpha1
kind: AdminNetworkPolicy
metadata: { name: fence }
spec:
  priority: 20
  subject: { namespaces: { matchLabels: { env: prod } } }
  ingress: [{ action: Deny, from: [{ namespaces: {} }] }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: api, namespace: shop }
spec:
  podSelector: { matchLabels: { app: api } }
  policyTypes: [Ingress]
  ingress: [{ from: [{ namespaceSelector: {}, podSelector: { matchLabels: { app: web } } }] }]
---
apiVersion: policy.networking.k8s.io/v1alpha1
kind: BaselineAdminNetworkPolicy
metadata: { name: default }
spec:
  subject: { namespaces: {} }
  ingress:
    - action: Allow
      from: [{ pods: { namespaceSelector: {}, podSelector: { matchLabels: { app: api } } } }]
      ports: [{ portNumber: { port: 5432 } }, { portNumber: { port: 3306 } }]
    - { action: Deny, from: [{ namespaces: {} }] }
