import type { Server } from '../support/signalbox.ts';

export const serviceYaml = (name: string, port = 80, namespace = 'default') => `apiVersion: v1
kind: Service
metadata:
  name: ${name}
  namespace: ${namespace}
spec:
  type: ExternalName
  externalName: ${name}.example.com
  ports:
    - port: ${port}
`;

export const routeYaml = (host: string) => `# The shop's front door.
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: shop
spec:
  hosts: [web]
  http:
    - route:
        - destination:
            host: ${host} # where all of it goes
`;

export const serviceRef = (name: string, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'Service',
  namespace,
  name,
});

export const documents = (...texts: string[]) => texts.join('---\n');

/** Plans a view and applies that plan. */
export async function applyView(server: Server, view: object, options: object = {}) {
  const plan = await server.rest('plan', view);
  return server.rest('apply', { ...view, planId: plan.id, ...options });
}
