about: A DomainMapping can lead to a Kubernetes Service.
answeredBy: Knative Serving 98e5ef90 (v1.23.0+5) and net-istio bdbf4dac (v1.22.0+7)
route: /routes/preview
questions:
  - expect:
      objects:
        - apiGroup: networking.internal.knative.dev
          kind: Ingress
          namespace: default
          name: a.b.example.com
          spec:
            rules:
              - hosts: [a.b.example.com]
                visibility: ExternalIP
                http:
                  paths:
                    - rewriteHost: hello.default.svc.cluster.local
                      splits:
                        - serviceNamespace: default
                          serviceName: hello
                          servicePort: 80
                          percent: 100
                          appendHeaders: { K-Original-Host: a.b.example.com }
            httpOption: Enabled
        - apiGroup: networking.istio.io
          kind: VirtualService
          namespace: default
          name: a.b.example.com-ingress
          spec:
            hosts: [a.b.example.com]
            gateways: [knative-serving/knative-ingress-gateway]
            http:
              - match:
                  - authority: { prefix: a.b.example.com }
                    headers: { K-Network-Hash: { exact: override } }
                    gateways: [knative-serving/knative-ingress-gateway]
                route:
                  - destination: { host: hello.default.svc.cluster.local, port: { number: 80 } }
                    weight: 100
                    headers: { request: { set: { K-Original-Host: a.b.example.com } } }
                rewrite: { authority: hello.default.svc.cluster.local }
                retries: {}
                headers:
                  request:
                    set: { K-Network-Hash: 0a017ff57c0a35c53040ba0a6bfe8dabb3dbdae28ceb8e66ad820cae82ba8432 }
              - match:
                  - authority: { prefix: a.b.example.com }
                    gateways: [knative-serving/knative-ingress-gateway]
                route:
                  - destination: { host: hello.default.svc.cluster.local, port: { number: 80 } }
                    weight: 100
                    headers: { request: { set: { K-Original-Host: a.b.example.com } } }
                rewrite: { authority: hello.default.svc.cluster.local }
                retries: {}
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata: { name: a.b.example.com, namespace: default }
spec: { ref: { apiVersion: v1, kind: Service, name: hello } }
---
apiVersion: networking.internal.knative.dev/v1alpha1
kind: ClusterDomainClaim
metadata: { name: a.b.example.com }
spec: { namespace: default }
---
apiVersion: v1
kind: Service
metadata: { name: hello, namespace: default }
spec: { selector: { app: hello }, ports: [{ port: 80, targetPort: 8080 }] }
