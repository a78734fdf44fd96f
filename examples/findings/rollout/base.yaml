apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: { name: web, namespace: shop }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: web, image: "web:1.0" }]
  strategy:
    canary:
      stableService: web
      canaryService: web-canary
      trafficRouting:
        traefik: { weightedTraefikServiceName: shop }
      steps: [{ setWeight: 10 }, { pause: {} }]
---
apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: shop, namespace: shop }
spec:
  weighted:
    services:
      - { name: web, port: 80, weight: 100 }
      - { name: web-canary, port: 80, weight: 0 }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec:
  ports: [{ name: http, port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: web-canary, namespace: shop }
spec:
  ports: [{ name: http, port: 80, targetPort: 8080 }]
