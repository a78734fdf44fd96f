import type { KubeObject } from '../../../../common/object.ts';
import { MESH, workload } from './mesh.ts';
import { object } from './objects.ts';

const security = (kind: string, name: string, spec: object) => object('security.istio.io/v1', kind, name, spec);

export const ON_ONE = { selector: { matchLabels: { app: 'one' } } };
export const ON_EDGE = { selector: { matchLabels: { istio: 'edge' } } };
export const ISSUER = 'https://id.test';

export const allow = (name: string, rules: object[], spec: object = ON_ONE) =>
  security('AuthorizationPolicy', name, { ...spec, rules });
export const deny = (name: string, rules: object[], spec: object = ON_ONE) =>
  allow(name, rules, { ...spec, action: 'DENY' });
export const custom = (name: string, rules: object[], spec: object = ON_EDGE) =>
  allow(name, rules, { ...spec, action: 'CUSTOM', provider: { name: 'login' } });
export const tokens = (name: string, rule: object = {}, spec: object = ON_ONE) =>
  security('RequestAuthentication', name, { ...spec, jwtRules: [{ issuer: ISSUER, ...rule }] });

export const source = (fields: object) => ({ from: [{ source: fields }] });
export const operation = (fields: object) => ({ to: [{ operation: fields }] });
export const claim = (name: string, ...values: string[]) => ({
  when: [{ key: `request.auth.claims[${name}]`, values }],
});
export const principal = (name: string) => `cluster.local/ns/${name.replace('/', '/sa/')}`;

export function withAccount(name: string, serviceAccountName: string, container: object = {}): KubeObject {
  const plain = workload(name, {}, container);
  const { template, ...spec } = plain.spec as { template: { spec: object } };
  return { ...plain, spec: { ...spec, template: { ...template, spec: { ...template.spec, serviceAccountName } } } };
}

/** `MESH`, where cart has an account of its own. */
export const ACCOUNTS = [...MESH.filter(({ metadata }) => metadata.name !== 'cart'), withAccount('cart', 'cart')];

export const meshSettings = (mesh: object) =>
  ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { namespace: 'istio-system', name: 'istio' },
    data: { mesh: JSON.stringify(mesh) },
  }) as KubeObject;

/** The provider `login`, at the Service two. */
export const loginAt = (port: number, more: object = {}) =>
  meshSettings({
    extensionProviders: [
      {
        name: 'login',
        envoyExtAuthzHttp: {
          service: 'two.app.svc.cluster.local',
          port,
          headersToUpstreamOnAllow: ['authorization'],
          ...more,
        },
      },
    ],
  });
