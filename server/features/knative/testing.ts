import { formatPath } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { type Check, runChecks } from '../../model/checks.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import { type Draft, layDraft } from '../../model/snapshot/draft.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { expandDesigns } from '../designs/expand.ts';
import { withGenerated } from '../index.ts';
import { CLASS_ANNOTATION, ISTIO_CLASS } from './names.ts';

const READY = { conditions: [{ type: 'Ready', status: 'True' }] };

export const inShop = (
  apiVersion: string,
  kind: string,
  name: string,
  rest: object = {},
  metadata = {},
): KubeObject => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', ...metadata },
  ...rest,
});

export const configMap = (name: string, data: object, namespace = 'knative-serving') =>
  inShop('v1', 'ConfigMap', name, { data }, { namespace });

export const plainService = (name: string, ports: object[] = [{ name: 'http', port: 80 }]) =>
  inShop('v1', 'Service', name, { spec: { selector: { app: name }, ports } });

export const knativeService = (name: string, traffic?: object[], metadata = {}) =>
  inShop('serving.knative.dev/v1', 'Service', name, { spec: { template: {}, ...(traffic && { traffic }) } }, metadata);

export const revision = (service: string, name: string, rest: object = {}) =>
  inShop(
    'serving.knative.dev/v1',
    'Revision',
    name,
    { status: READY, ...rest },
    { labels: { 'serving.knative.dev/service': service } },
  );

/** A Knative Service with two ready Revisions, NAME-1 and the later NAME-2. */
export const runningService = (name: string, traffic?: object[]) => [
  knativeService(name, traffic),
  inShop(
    'serving.knative.dev/v1',
    'Configuration',
    name,
    { status: { ...READY, latestReadyRevisionName: `${name}-2` } },
    { labels: { 'serving.knative.dev/service': name } },
  ),
  revision(name, `${name}-1`),
  revision(name, `${name}-2`),
];

export const split = (serviceName: string, rest: object = {}) => ({
  serviceNamespace: 'shop',
  serviceName,
  servicePort: 80,
  ...rest,
});

export const knativeIngress = (paths: object[], spec: object = {}, name = 'edge') =>
  inShop(
    'networking.internal.knative.dev/v1alpha1',
    'Ingress',
    name,
    { spec: { rules: [{ hosts: ['shop.example.com'], http: { paths } }], ...spec } },
    { annotations: { [CLASS_ANNOTATION]: ISTIO_CLASS } },
  );

export const domainMapping = (domain: string, service: string) =>
  inShop('serving.knative.dev/v1beta1', 'DomainMapping', domain, {
    spec: { ref: { apiVersion: 'serving.knative.dev/v1', kind: 'Service', name: service } },
  });

/** What features read, given what is stored and a draft. */
export function stateWith(stored: Snapshot | readonly KubeObject[], draft: Partial<Draft> = {}) {
  const base = stored instanceof Snapshot ? stored : Snapshot.of(stored);
  return withGenerated(layDraft(base, expandDesigns(base, { objects: [], deletions: [], ...draft })));
}

/** Each finding as `code Kind/name path`, at the place that a person wrote. */
export const placesOf = (checks: readonly Check[], state: Snapshot) =>
  runChecks(checks, state).map(({ code, origin }) => {
    const { object, path } = authoredOrigin(origin);
    return `${code} ${object.kind}/${object.metadata.name} ${formatPath(path)}`;
  });
