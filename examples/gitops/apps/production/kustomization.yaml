resources:
  - ../base
patches:
  - path: web-values.yaml
