about: All header conditions of a path must hold, in its copy for the probe too.
answeredBy: Knative Serving 98e5ef90 (v1.23.0+5) and net-istio bdbf4dac (v1.22.0+7)
route: /routes/preview
questions:
  - expect:
      objects:
        - apiGroup: networking.istio.io
          kind: VirtualService
          namespace: team-a
          name: orders-routes-ingress
          spec:
            hosts: [example.com]
            gateways: [knative-serving/knative-ingress-gateway]
            http:
              - match:
                  - uri: { prefix: /healthz }
                    authority: { prefix: example.com }
                    headers:
                      Cookie: { exact: canary }
                      K-Network-Hash: { exact: override }
                      Zone: { exact: eu-west }
                      abc: { exact: canary }
                      x_env: { exact: "1" }
                    gateways: [knative-serving/knative-ingress-gateway]
                route:
                  - destination: { host: auth-v2-00004.team-a.svc.cluster.local, port: { number: 80 } }
                    weight: 100
                    headers:
                      request:
                        set: { Knative-Serving-Namespace: team-a, Knative-Serving-Revision: auth-v2-00004 }
                retries: {}
                headers:
                  request:
                    set: { K-Network-Hash: a40383e43217845a206e526423d921dc078c4328bf2ff8062076653cae44d1e5 }
              - match:
                  - uri: { prefix: /healthz }
                    authority: { prefix: example.com }
                    headers:
                      Cookie: { exact: canary }
                      Zone: { exact: eu-west }
                      abc: { exact: canary }
                      x_env: { exact: "1" }
                    gateways: [knative-serving/knative-ingress-gateway]
                route:
                  - destination: { host: auth-v2-00004.team-a.svc.cluster.local, port: { number: 80 } }
                    weight: 100
                    headers:
                      request:
                        set: { Knative-Serving-Namespace: team-a, Knative-Serving-Revision: auth-v2-00004 }
                retries: {}
---
apiVersion: networking.internal.knative.dev/v1alpha1
kind: Ingress
metadata:
  name: orders-routes
  namespace: team-a
  annotations: { networking.knative.dev/ingress.class: istio.ingress.networking.knative.dev }
spec:
  rules:
    - visibility: ExternalIP
      hosts: [example.com]
      http:
        paths:
          - headers:
              Zone: { exact: eu-west }
              abc: { exact: canary }
              Cookie: { exact: canary }
              x_env: { exact: "1" }
            path: /healthz
            splits:
              - serviceName: auth-v2-00004
                serviceNamespace: team-a
                appendHeaders: { Knative-Serving-Revision: auth-v2-00004, Knative-Serving-Namespace: team-a }
                servicePort: 80
