import type { KubeObject } from '../../common/object.ts';
import { inNamespace, networkPolicy } from '../../server/features/policy/network/testing.ts';

/** A namespace admits only its own pods and the proxies. */
export function policiesIn(namespace: string): KubeObject[] {
  const admitting = (name: string, ...from: object[]) =>
    networkPolicy(`${namespace}/${name}`, { podSelector: {}, ingress: [{ from, ports: [{ port: 8080 }] }] });
  return [
    networkPolicy(`${namespace}/default-deny`, { podSelector: {}, policyTypes: ['Ingress'] }),
    admitting('neighbours', { podSelector: {} }),
    admitting('proxies', ...['edge', 'ingress-nginx'].map((name) => ({ namespaceSelector: inNamespace(name) }))),
  ];
}
