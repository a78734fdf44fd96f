# Partners come in through a Gateway API Gateway of their own.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: partners
  namespace: shop
spec:
  gatewayClassName: istio
  listeners:
    - name: http
      port: 80
      protocol: HTTP
      hostname: partners.example.net
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: partners
  namespace: shop
spec:
  parentRefs:
    - name: partners
  hostnames:
    - partners.example.net
  rules:
    # Listed first, but ranked last: an HTTPRoute goes by the most specific match.
    - backendRefs:
        - name: web
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /catalogue
      filters:
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /export/catalogue
      backendRefs:
        - name: web-next
          port: 80
---
# The last Ingress, waiting to be converted to an HTTPRoute.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: outlet
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 8m
spec:
  ingressClassName: nginx
  rules:
    - host: outlet.example.net
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  name: http
          - path: /preview
            pathType: Prefix
            backend:
              service:
                name: web-next
                port:
                  number: 80
