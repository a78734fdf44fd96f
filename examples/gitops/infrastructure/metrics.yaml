# This chart is not in the repository, so its release is a gap.
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: vendor
  namespace: metrics
spec:
  interval: 1h
  url: https://charts.example.com
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: metrics
  namespace: metrics
spec:
  interval: 1h
  chart:
    spec:
      chart: metrics
      version: 4.0.1
      sourceRef: { kind: HelmRepository, name: vendor }
