import { documents } from './support.ts';

export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: web:1, ports: [{containerPort: 80}]}]}
`;

/** A gateway, and the workload `web` with its Service. */
export const PLATFORM = documents(
  `apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy}
spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
`,
  `apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: public, namespace: shop}
spec:
  gatewayClassName: envoy
  listeners: [{name: http, port: 80, protocol: HTTP}]
`,
  DEPLOYMENT,
  `apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
`,
);

/** A route for `NAME.example.com` to `web`. `rule` is more of its one rule. */
export const httpRoute = (name: string, rule: object = {}) => `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: ${name}, namespace: shop}
spec:
  parentRefs: [{name: public}]
  hostnames: [${name}.example.com]
  rules: [${JSON.stringify({ backendRefs: [{ name: 'web', port: 80 }], ...rule })}]
`;

export const DEPLOYMENT_PAGE = '/object/?apiVersion=apps/v1&kind=Deployment&namespace=shop&name=web';

export const routePage = (name: string) =>
  `/object/?apiVersion=gateway.networking.k8s.io/v1&kind=HTTPRoute&namespace=shop&name=${name}`;
