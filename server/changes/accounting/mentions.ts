// A change can matter through another object, which stays as it is and names or selects the changed one in a field
// that no analysis follows.

import { concatenated, groupBy, perObject } from '../../../common/collections.ts';
import { Field, type FieldPath } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { isNetworkComponent } from '../../features/workloads/network-components.ts';
import { WORKLOAD_KINDS } from '../../features/workloads/workload-kinds.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bearingOf, roleOf } from '../../model/kube/known-kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inTurn, type Work } from '../../model/work.ts';
import type { FieldChange } from './changed-fields.ts';
import { judgeFields } from './fields.ts';

/** A text in a field that is not analysed. */
interface Mention {
  readonly object: KubeObject;
  readonly path: FieldPath;
  readonly text: string;
  /** Those that stand beside a `name`. */
  readonly kind: unknown;
  readonly namespace: unknown;
}

/** Kinds that neither name nor select anything unseen. On a cluster, most objects are of these. */
const SELF_CONTAINED: readonly KindId[] = [
  ...[Kind.Pod, Kind.ReplicaSet, Kind.Job, Kind.CronJob, Kind.EndpointSlice, Kind.KnativeRevision, 'Endpoints'],
  ...[Kind.Service, Kind.ConfigMap, Kind.Secret, Kind.Node, Kind.Namespace, Kind.FrrConfiguration],
];

/** Analysed for the routes in view, but they also pick pods and namespaces that no route in view shows. */
const ANALYSED_SELECTOR = /^spec\.(subsets|listeners\.allowedRoutes)\./;
const SELECTOR = /selector|matchLabels|matchExpressions|^spec\.subsets\.labels/i;

const keysOf = (path: FieldPath): string => path.filter((step) => typeof step === 'string').join('.');

const mentionsIn = perObject((object: KubeObject): readonly Mention[] =>
  judgeFields({ before: undefined, after: object }).flatMap(({ path, after: text, parent, standing }) => {
    if (standing === 'HARMLESS' || typeof text !== 'string') return [];
    // An Ingress's annotations are compared, but the Secrets and Services that they name are not looked up.
    if (standing === 'ANALYSED' && path[1] !== 'annotations' && !ANALYSED_SELECTOR.test(keysOf(path))) return [];
    const beside = path.at(-1) === 'name' ? parent : undefined;
    return { object, path, text, kind: beside?.kind, namespace: beside?.namespace };
  }),
);

function objectsWithMentions(snapshot: Snapshot): KubeObject[] {
  const kinds = snapshot.kinds().filter((kind) => bearingOf(kind) !== 'HARMLESS' && !SELF_CONTAINED.includes(kind));
  return kinds.flatMap((kind) =>
    WORKLOAD_KINDS.includes(kind) && kind !== Kind.ArgoRollout
      ? snapshot.list(kind).filter(isNetworkComponent)
      : snapshot.list(kind),
  );
}

/** Reads the objects one at a time, ahead of the first question. On a large cluster that takes a second. */
export function readingMentions(snapshot: Snapshot): Work<unknown> {
  return inTurn(objectsWithMentions(snapshot), mentionsIn);
}

const mentionsOf = perObject((snapshot: Snapshot) => {
  const objects = objectsWithMentions(snapshot);
  const byUse = groupBy(concatenated(objects.map(mentionsIn)), ({ path }) => SELECTOR.test(keysOf(path)));
  const names = (byUse.get(false) ?? []).flatMap((mention) =>
    namesIn(mention).map((name) => ({ ...mention, ...name })),
  );
  const terms = (byUse.get(true) ?? []).flatMap((mention) => termsIn(mention).map((term) => ({ ...mention, ...term })));
  return { names: groupBy(names, ({ name }) => name), terms: groupBy(terms, ({ key }) => key) };
});

/** The objects that name this one where no analysis follows. `at` fits the keys under which its kind is named. */
export function objectsNaming(snapshot: Snapshot, target: ObjectRef, at: RegExp | undefined): KubeObject[] {
  const fitsKind = ({ object, path, kind }: Mention): boolean => {
    if (kind !== undefined) return kind === target.kind;
    const keys = keysOf(path);
    const isAnywhere = kindIdOf(target) === Kind.Service && bearingOf(kindIdOf(object)) === 'UNKNOWN';
    return isAnywhere || (at ? at.test(keys) : keys.toLowerCase().includes(target.kind.toLowerCase()));
  };
  const fitsNamespace = ({ object, kind, namespace }: Mention): boolean => {
    if (!target.namespace) return true;
    if (namespace !== undefined) return namespace === target.namespace;
    // What a GitOps tool's object names often gets its namespace only as it is rendered.
    if (kind !== undefined && roleOf(kindIdOf(object))?.deploys) return true;
    const own = object.metadata.namespace;
    return !own || own === target.namespace || mentionsIn(object).some(({ text }) => text === target.namespace);
  };
  const mentions = mentionsOf(snapshot).names.get(target.name) ?? [];
  return [...new Set(mentions.filter((it) => fitsKind(it) && fitsNamespace(it)).map(({ object }) => object))];
}

/** A text as a plain name, as `namespace/name`, and as a Service's address such as `http://name.namespace.svc:80`. */
function namesIn({ text, namespace }: Mention): { name: string; namespace: unknown }[] {
  const pair = /^([\w-]+)\/([\w.-]+)$/.exec(text);
  const address = /^(?:\w+:\/\/)?([\w-]+)(?:\.([\w-]+)(?:\.svc[\w.]*)?)?(?:[:/]|$)/.exec(text);
  return [
    { name: text, namespace },
    ...(pair ? [{ name: pair[2] ?? '', namespace: pair[1] }] : []),
    ...(address && !pair ? [{ name: address[1] ?? '', namespace: address[2] ?? namespace }] : []),
  ];
}

/** The objects whose selectors, which no analysis follows, may take `labelled` differently after this change of a label. */
export function objectsSelecting(snapshot: Snapshot, labelled: KubeObject, label: FieldChange): KubeObject[] {
  const holder = label.path[0] === 'spec' ? Kind.Pod : kindIdOf(labelled);
  const terms = (mentionsOf(snapshot).terms.get(String(label.path.at(-1))) ?? []).filter(({ object, path, values }) => {
    const flips = !values || values.includes(label.before) !== values.includes(label.after);
    const isLocal =
      /^spec\.(podSelector|endpointSelector|subsets)\./.test(keysOf(path)) && !/cluster/i.test(object.kind);
    const isInReach = !isLocal || object.metadata.namespace === labelled.metadata.namespace;
    return flips && isInReach && (kindSelectedAt(path) ?? holder) === holder;
  });
  return [...new Set(terms.map(({ object }) => object))];
}

function kindSelectedAt(path: FieldPath): KindId | undefined {
  const keys = keysOf(path);
  if (/namespaceSelector|namespaces\.(selector|match)|\.namespace\.labels\./i.test(keys)) return Kind.Namespace;
  if (/nodeSelector/i.test(keys)) return Kind.Node;
  return /podSelector|endpoint|workloadSelector|subsets/i.test(keys) ? Kind.Pod : undefined;
}

/** The labels that one text of a selector asks about. With no `values`, any change of that label may count. */
function termsIn({ object, path, text }: Mention): { key: string; values?: readonly unknown[] }[] {
  const last = String(path.findLast((step) => typeof step === 'string'));
  // Calico's selectors, and many a chart's, are expressions in one string.
  if (/selector$/i.test(last)) return (text.match(/[\w./-]+/g) ?? []).map((key) => ({ key }));
  if (!path.includes('matchExpressions')) return [{ key: withoutCiliumSource(last), values: [text] }];
  const values = Field.of(object, ...path.slice(0, -1), 'values').texts();
  return last === 'key' ? [{ key: withoutCiliumSource(text), ...(values.length > 0 && { values }) }] : [];
}

function withoutCiliumSource(key: string): string {
  return key.replace(/^((k8s|any):)?(io\.cilium\.k8s\.namespace\.labels\.)?/, '');
}
