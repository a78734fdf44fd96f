apiVersion: networking.istio.io/v1alpha3
kind: EnvoyFilter
metadata: { name: headers, namespace: istio-system }
spec:
  configPatches:
    - applyTo: ROUTE_CONFIGURATION
      patch: { operation: REPLACE, value: { response_headers_to_remove: [server] } }
