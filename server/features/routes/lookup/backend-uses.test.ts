import { expect, it } from 'vitest';
import { object } from '../../workloads/testing.ts';
import { backendUsesOf } from './backend-uses.ts';

const ingress = object('networking.k8s.io/v1', 'Ingress', 'both', {
  spec: {
    rules: ['a', 'b'].map((name) => ({
      host: `${name}.test`,
      http: { paths: [{ path: '/', pathType: 'Prefix', backend: { service: { name, port: { number: 80 } } } }] },
    })),
  },
});
const ingressRoute = object('traefik.io/v1alpha1', 'IngressRoute', 'both', {
  spec: { routes: ['a', 'b'].map((name) => ({ match: `Host(\`${name}.test\`)`, services: [{ name, port: 80 }] })) },
});

it.each([ingress, ingressRoute])('gives each backend of an $kind the hosts of its own rule', (route) => {
  expect(backendUsesOf(route).map(({ name, hosts }) => [name, hosts])).toEqual([
    ['a', ['a.test']],
    ['b', ['b.test']],
  ]);
});
