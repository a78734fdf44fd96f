apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: shop, namespace: shop }
spec:
  hosts: [shop.example.com]
  gateways: [istio-system/public]
  http:
    - match: [{ headers: { user-agent: { regex: ".*Googlebot.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*bingbot.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*Slurp.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*DuckDuckBot.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*Baiduspider.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*YandexBot.*" } } }]
      directResponse: { status: 403 }
    - match: [{ headers: { user-agent: { regex: ".*facebookexternalhit.*" } } }]
      directResponse: { status: 403 }
    - route: [{ destination: { host: web } }]
