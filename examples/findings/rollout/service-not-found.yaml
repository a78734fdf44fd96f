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
      canaryService: web-canry
      trafficRouting:
        traefik: { weightedTraefikServiceName: shop }
      steps: [{ setWeight: 10 }, { pause: {} }]
