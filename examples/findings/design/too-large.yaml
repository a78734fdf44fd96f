apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: { name: shop, namespace: shop }
spec:
  target: gateway-api
  gateways: [shop/public]
  hosts: [shop.example.com]
  rules:
    - to: [{ service: web }]
      when: # 4 × 4 × 4 × 5 = 320 matches
        all:
          - any:
              - { header: x-os, exact: ios }
              - { header: x-os, exact: android }
              - { header: x-os, exact: linux }
              - { header: x-os, exact: windows }
          - any:
              - { query: lang, exact: en }
              - { query: lang, exact: fr }
              - { query: lang, exact: de }
              - { query: lang, exact: es }
          - any:
              - { query: plan, exact: free }
              - { query: plan, exact: solo }
              - { query: plan, exact: team }
              - { query: plan, exact: pro }
          - any: [{ method: GET }, { method: HEAD }, { method: POST }, { method: PUT }, { method: DELETE }]
