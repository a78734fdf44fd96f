resources:
  - web.yaml
  - office.yaml
