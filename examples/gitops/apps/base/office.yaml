apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: office
spec:
  parentRefs:
    - { name: edge, namespace: edge }
  hostnames:
    - office.${OFFICE_DOMAIN}
  rules:
    - matches:
        - path: { type: PathPrefix, value: /orders }
      backendRefs:
        - name: web
          port: 80
