about: A split keeps its weights, and each destination its own headers.
answeredBy: Knative Serving 98e5ef90 (v1.23.0+5) and net-istio bdbf4dac (v1.22.0+7)
route: /routes/preview
questions:
  - expect:
      objects:
        - apiGroup: networking.istio.io
          kind: VirtualService
          namespace: default
          name: search-routes-ingress
          spec:
            hosts: [example.com]
            gateways: [knative-serving/knative-ingress-gateway]
            http:
              - match:
                  - authority: { prefix: example.com }
                    headers: { K-Network-Hash: { exact: override } }
                    gateways: [knative-serving/knative-ingress-gateway]
                route:
                  - destination: { host: cart.default.svc.cluster.local, port: { number: 8080 } }
                    weight: 27
                    headers: { request: { set: { X-Region: v2 } } }
                  - destination: { host: search-00008.default.svc.cluster.local, port: { number: 80 } }
                    weight: 73
                    headers:
                      request:
                        set: { Knative-Serving-Namespace: default, Knative-Serving-Revision: search-00008 }
                retries: {}
                headers:
                  request:
                    set: { K-Network-Hash: bf07a8400bb42bc3f1489c7f2e8a96bc4f30671c31cebc38a425d90e71750026 }
              - match:
                  - { authority: { prefix: example.com }, gateways: [knative-serving/knative-ingress-gateway] }
                route:
                  - destination: { host: cart.default.svc.cluster.local, port: { number: 8080 } }
                    weight: 27
                    headers: { request: { set: { X-Region: v2 } } }
                  - destination: { host: search-00008.default.svc.cluster.local, port: { number: 80 } }
                    weight: 73
                    headers:
                      request:
                        set: { Knative-Serving-Namespace: default, Knative-Serving-Revision: search-00008 }
                retries: {}
---
apiVersion: networking.internal.knative.dev/v1alpha1
kind: Ingress
metadata:
  name: search-routes
  namespace: default
  annotations: { networking.knative.dev/ingress.class: istio.ingress.networking.knative.dev }
spec:
  rules:
    - http:
        paths:
          - splits:
              - serviceName: cart
                appendHeaders: { X-Region: v2 }
                serviceNamespace: default
                percent: 27
                servicePort: 8080
              - serviceName: search-00008
                percent: 73
                servicePort: 80
                serviceNamespace: default
                appendHeaders: { Knative-Serving-Namespace: default, Knative-Serving-Revision: search-00008 }
      visibility: ExternalIP
      hosts: [example.com]
