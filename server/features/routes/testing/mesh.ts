import type { KubeObject } from '../../../../common/object.ts';
import { object, service } from './objects.ts';

export const namespace = (name: string, labels: object = { 'istio-injection': 'enabled' }) =>
  ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } }) as KubeObject;

/** Its pods have the label `app`, with its own name unless `labels` says otherwise, and the port `web`. */
export function workload(name: string, labels: object = {}, container: object = {}): KubeObject {
  const all = { app: name.split('/').at(-1), ...labels };
  const containers = [{ name: 'main', ports: [{ name: 'web', containerPort: 8080 }], ...container }];
  return object('apps/v1', 'Deployment', name, {
    selector: { matchLabels: all },
    template: { metadata: { labels: all }, spec: { containers } },
  });
}

/** The proxies of the Gateway `edge`, in istio-system, and their Service. */
export const EDGE = [
  workload('istio-system/edge', { istio: 'edge' }, { name: 'istio-proxy', args: ['proxy', 'router'] }),
  service('istio-system/edge', {
    selector: { istio: 'edge' },
    ports: [
      { name: 'http', port: 80, targetPort: 8080 },
      { name: 'https', port: 443, targetPort: 8443 },
    ],
  }),
];

/** Pods for the Services one and two, and callers with sidecars in `app` and `qa`, and without one in `old`. */
export const MESH = [
  ...[namespace('app'), namespace('qa'), namespace('old', {})],
  ...EDGE,
  ...[
    workload('one', { version: 'v1' }),
    workload('two'),
    workload('cart'),
    workload('qa/tester'),
    workload('old/cron'),
  ],
];

export const callerNamed = (text: string) => {
  const [name, inNamespace = 'app'] = text.split('/').reverse();
  return { namespace: inNamespace, kind: 'Deployment', name };
};

export const peerAuthentication = (name: string, mode: string) =>
  object('security.istio.io/v1', 'PeerAuthentication', name, { mtls: { mode } });
