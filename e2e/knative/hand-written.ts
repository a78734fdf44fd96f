const SERVICES = ['web', 'next']
  .map((name) => `{apiVersion: v1, kind: Service, metadata: {name: ${name}}, spec: {ports: [{port: 80}]}}\n`)
  .join('---\n');

export const ROUTE = `# The storefront. Ask the web team before changing it.
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: web
spec:
  hosts: [web]
  http:
  - retries: {attempts: 2}   # the backend restarts often
    route:
    - destination: {host: web}
      weight: 90
    # canary
    - destination: {host: next}
      weight: 10
`;

const INGRESS = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, annotations: {nginx.ingress.kubernetes.io/ssl-redirect: "false"}}
spec:
  rules:
  - host: example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
`;

export const HAND_WRITTEN = { 'services.yaml': SERVICES, 'route.yaml': ROUTE, 'ingress.yaml': INGRESS };
