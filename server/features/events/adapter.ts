import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import {
  type KindId,
  type KubeObject,
  keyOf,
  kindIdOf,
  type Labels,
  namespaceOf,
  type ObjectRef,
} from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { readLabelSelector, selectorOfLabels, selects } from '../../model/kube/selector.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { controllersAbove } from '../workloads/ownership.ts';
import { accountFieldOf, accountOf, type PodTemplate, podTemplateOf } from '../workloads/templates.ts';
import { INTEGRATION_SOURCE, SAMPLE_SOURCE } from './built-in-kinds.ts';

/** `SUBJECT` is a SinkBinding's: it has no adapter, and the workloads that it binds send the events. */
export const ADAPTER_TYPES = ['OWN', 'SHARED', 'SUBJECT', 'NOT_FOUND', 'UNKNOWN'] as const;
export type AdapterType = (typeof ADAPTER_TYPES)[number];

/** What sends a source's events. */
export interface Adapter {
  readonly type: AdapterType;
  readonly workloads: readonly KubeObject[];
  readonly explanation: string;
}

export interface Account {
  readonly namespace: string;
  readonly name: string;
  /** Where the source itself names it. */
  readonly field?: Field;
}

const PING_ADAPTER = { namespace: 'knative-eventing', name: 'pingsource-mt-adapter' };
const ADAPTER_KINDS = [Kind.Deployment, Kind.StatefulSet, Kind.DaemonSet];

/** Names over 63 characters are shortened with a hash, so adapters are never looked for by name. */
const ADAPTER_LABELS: ReadonlyMap<KindId, (name: string) => Labels> = new Map<KindId, (name: string) => Labels>([
  [
    Kind.ApiServerSource,
    (name) => ({
      'eventing.knative.dev/source': 'apiserver-source-controller',
      'eventing.knative.dev/sourceName': name,
    }),
  ],
  [Kind.ContainerSource, (name) => ({ 'sources.knative.dev/containerSource': name })],
  [INTEGRATION_SOURCE, (name) => ({ 'sources.knative.dev/containerSource': `${name}-containersource` })],
  [SAMPLE_SOURCE, (name) => ({ 'knative-eventing-source-name': name })],
]);

export function adapterOf(snapshot: Snapshot, source: KubeObject): Adapter {
  const kind = kindIdOf(source);
  const { namespace = '', name } = source.metadata;
  if (kind === Kind.SinkBinding) return subjectsOf(snapshot, source);
  if (kind === Kind.PingSource) {
    const shared = snapshot.get(Kind.Deployment, PING_ADAPTER.namespace, PING_ADAPTER.name);
    if (shared) return { type: 'SHARED', workloads: [shared], explanation: 'One adapter serves every PingSource.' };
    const absent = `No adapter found: all PingSources share ${PING_ADAPTER.namespace}/${PING_ADAPTER.name}, which is not here.`;
    return noAdapter(snapshot, Kind.Deployment, PING_ADAPTER.namespace, absent);
  }
  const owned = workloadsByOwnerIn(snapshot, namespace).get(keyOf(source));
  if (owned)
    return { type: 'OWN', workloads: owned.map(({ workload }) => workload), explanation: 'The source owns it.' };
  const labels = ADAPTER_LABELS.get(kind)?.(name);
  const labelled = snapshot
    .list(Kind.Deployment, namespace)
    .filter(({ metadata }) => labels && selects(selectorOfLabels(labels), metadata.labels));
  if (labelled.length > 0) return { type: 'OWN', workloads: labelled, explanation: 'Its labels name the source.' };
  const why = labels
    ? 'Knative makes one for each such source on a cluster'
    : 'It may share one, or run off the cluster';
  return noAdapter(snapshot, Kind.Deployment, namespace, `No adapter found. ${why}.`);
}

/** A template in the source comes first: it is what a draft changes, and what the adapter is made from. */
export function templatesOf(source: KubeObject, adapter: Adapter): PodTemplate[] {
  return (podTemplateOf(source) ? [source] : adapter.workloads).flatMap((object) => podTemplateOf(object) ?? []);
}

/** Empty where nothing says which account it runs as. */
export function accountsOf(source: KubeObject, adapter: Adapter): Account[] {
  const kind = kindIdOf(source);
  const { namespace = '' } = source.metadata;
  const named = Field.of(source, 'spec', 'serviceAccountName');
  if (named.text()) return [{ namespace, name: named.text() ?? '', field: named }];
  if (kind === Kind.ApiServerSource || kind === SAMPLE_SOURCE) return [{ namespace, name: 'default' }];
  const accounts = templatesOf(source, adapter).map((template): Account => {
    const field = accountFieldOf(template);
    const account = { namespace: namespaceOf(template.spec.object), name: accountOf(template) };
    return field?.object === source ? { ...account, field } : account;
  });
  if (accounts.length === 0 && kind === Kind.PingSource) return [PING_ADAPTER];
  return uniqueBy(accounts, ({ name }) => name);
}

/** With no name if the subject is chosen by selector. */
export function subjectRefOf(binding: KubeObject): ObjectRef | undefined {
  const { apiVersion, kind, name = '' } = Field.of(binding, 'spec', 'subject').textMap();
  return apiVersion && kind ? { apiVersion, kind, name, namespace: binding.metadata.namespace } : undefined;
}

function subjectsOf(snapshot: Snapshot, binding: KubeObject): Adapter {
  const ref = subjectRefOf(binding);
  if (!ref) return { type: 'NOT_FOUND', workloads: [], explanation: 'It names no subject.' };
  const selector = Field.of(binding, 'spec', 'subject', 'selector');
  const read = readLabelSelector(selector);
  const isSubject = ({ metadata }: KubeObject): boolean =>
    ref.name
      ? metadata.name === ref.name
      : selector.exists && 'selector' in read && selects(read.selector, metadata.labels);
  const workloads = snapshot.list(kindIdOf(ref), ref.namespace).filter(isSubject);
  if (workloads.length === 0)
    return noAdapter(snapshot, kindIdOf(ref), ref.namespace, `No ${ref.kind} is its subject.`);
  return {
    type: 'SUBJECT',
    workloads,
    explanation: 'It has no adapter: its subject is given K_SINK, and sends the events.',
  };
}

function noAdapter(snapshot: Snapshot, kind: KindId, namespace: string | undefined, explanation: string): Adapter {
  const coverage = snapshot.coverage(kind, namespace);
  if (isComplete(coverage)) return { type: 'NOT_FOUND', workloads: [], explanation };
  return { type: 'UNKNOWN', workloads: [], explanation: `${explainCoverage(coverage, kind, namespace)}.` };
}

/** By every controller above them, as a source may own its adapter through another source or a Knative Service. */
const workloadsByOwnerIn = derive((snapshot: Snapshot, namespace: string) =>
  groupBy(
    ADAPTER_KINDS.flatMap((kind) => snapshot.list(kind, namespace)).flatMap((workload) =>
      controllersAbove(snapshot, workload).map((owner) => ({ owner, workload })),
    ),
    ({ owner }) => keyOf(owner),
  ),
);
