import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { object, service } from '../routes/testing/objects.ts';
import { istioChecks } from './checks.ts';

export const namespace = (name: string, labels = {}): KubeObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels },
});

/** Its pods are labelled with its name, and `pod` adds to their template. */
export const deployment = (
  name: string,
  pod: { labels?: object; annotations?: object; spec?: object } = {},
  metadata = {},
) => {
  const labels = { app: name.split('/').at(-1), ...pod.labels };
  const template = {
    metadata: { labels, annotations: pod.annotations ?? {} },
    spec: { containers: [{ name: 'main' }], ...pod.spec },
  };
  return object('apps/v1', 'Deployment', name, { selector: { matchLabels: labels }, template }, undefined, metadata);
};

/** A gateway proxy in istio-system with the label `istio: edge`, on the ports 80 and 443. */
export const PROXY = [
  deployment('istio-system/edge', {
    labels: { istio: 'edge' },
    spec: { containers: [{ name: 'istio-proxy', args: ['proxy', 'router'] }] },
  }),
  service('istio-system/edge', {
    selector: { istio: 'edge' },
    ports: [
      { port: 80, targetPort: 8080 },
      { port: 443, targetPort: 8443 },
    ],
  }),
];

/** The injected namespace `app`, with the workload and the Service `one`. */
export const APP = [namespace('app', { 'istio-injection': 'enabled' }), deployment('one'), service('one')];

export const secure = (hosts: string[], tls: object = { mode: 'SIMPLE', credentialName: 'cert' }, number = 443) => ({
  port: { number, name: `https-${hosts.join()}`, protocol: 'HTTPS' },
  hosts,
  tls,
});

export const findingsOn = (...objects: KubeObject[]) => runChecks(istioChecks, Snapshot.of(objects));
export const codesOn = (...objects: KubeObject[]) => findingsOn(...objects).map(({ code }) => code);
