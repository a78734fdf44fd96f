import { perObject } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { isRecord, type JsonRecord, type KindId, type KubeObject } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import { labelValue } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import {
  BUILT_IN_SOURCES,
  BUILT_IN_TRIGGER,
  type BuiltInKind,
  SAMPLE_SOURCE,
  SOURCES_GROUP,
} from './built-in-kinds.ts';

export interface EventType {
  readonly type: string;
  readonly schema?: string | undefined;
  readonly description?: string | undefined;
}

/** A kind that can be created on the Events page: a source, or Trigger. */
export interface EventKind {
  readonly id: KindId;
  readonly kind: string;
  readonly apiVersion: string;
  readonly crd: KubeObject | undefined;
  readonly description: string | undefined;
  readonly eventTypes: readonly EventType[];
  /** Of `spec`. With none, objects of the kind are edited as YAML. */
  readonly schema: JsonRecord | undefined;
  /** What is wrong with the CRD. None of it keeps the kind from being listed. */
  readonly problems: readonly string[];
}

const SOURCE_LABELS = ['duck.knative.dev/source', 'eventing.knative.dev/source'];
const EVENT_TYPES_ANNOTATION = 'registry.knative.dev/eventTypes';

/** The kinds whose CRD carries a label with the value `true`. */
export const kindsLabelled = derive((snapshot: Snapshot, label: string): readonly KindId[] =>
  snapshot
    .list(Kind.CustomResourceDefinition)
    .filter((crd) => labelValue(crd.metadata.labels, label) === 'true' && definesKind(crd))
    .map(kindDefinedBy),
);

export const sourceKindIds = derive((snapshot: Snapshot): readonly KindId[] =>
  sortedUnique([
    ...BUILT_IN_SOURCES.keys(),
    ...SOURCE_LABELS.flatMap((label) => kindsLabelled(snapshot, label)),
    ...snapshot.kinds().filter((kind) => splitKindId(kind).group === SOURCES_GROUP || kind === SAMPLE_SOURCE),
  ]),
);

/** The catalogue: what this cluster offers. A built-in kind is left out only where it is known not to be installed. */
export function sourceKinds(snapshot: Snapshot): EventKind[] {
  return sourceKindIds(snapshot)
    .map((id) => eventKindOf(snapshot, id))
    .filter(({ id, crd }) => crd || snapshot.coverage(id) !== 'NOT_INSTALLED');
}

/** `version` is that of an existing object, whose schema may differ from the stored version's. */
export function eventKindOf(snapshot: Snapshot, id: KindId, version?: string): EventKind {
  const { kind, group } = splitKindId(id);
  const crd = crdsByKind(snapshot.list(Kind.CustomResourceDefinition)).get(id);
  const builtIn: BuiltInKind | undefined = id === Kind.Trigger ? BUILT_IN_TRIGGER : BUILT_IN_SOURCES.get(id);
  const served = crd && servedVersion(crd, version);
  const root = served?.at('schema', 'openAPIV3Schema');
  const spec = root?.at('properties', 'spec');
  const declared = crd ? declaredEventTypes(crd) : { eventTypes: [], problems: [] };
  const name = version ?? served?.at('name').text() ?? builtIn?.version;
  return {
    id,
    kind,
    apiVersion: name ? `${group}/${name}` : (snapshot.list(id)[0]?.apiVersion ?? `${group}/v1`),
    crd,
    description: builtIn?.description ?? root?.at('description').text(),
    eventTypes:
      declared.eventTypes.length > 0 ? declared.eventTypes : (builtIn?.eventTypes ?? []).map((type) => ({ type })),
    schema: spec && spec.at('properties').entries().length > 0 ? spec.record() : builtIn?.schema,
    problems: declared.problems,
  };
}

export function splitKindId(id: KindId): { kind: string; group: string } {
  const [kind = '', ...group] = id.split('.');
  return { kind, group: group.join('.') };
}

const crdsByKind = perObject(
  (crds: readonly KubeObject[]): ReadonlyMap<KindId, KubeObject> =>
    new Map(crds.map((crd) => [kindDefinedBy(crd), crd])),
);

function definesKind(crd: KubeObject): boolean {
  return !!Field.of(crd, 'spec', 'names', 'kind').text() && !!Field.of(crd, 'spec', 'group').text();
}

function servedVersion(crd: KubeObject, wanted: string | undefined): Field | undefined {
  const served = Field.of(crd, 'spec', 'versions')
    .items()
    .filter((version) => version.at('served').boolean() !== false);
  return (
    served.find((version) => version.at('name').text() === wanted) ??
    served.find((version) => version.at('storage').boolean()) ??
    served[0]
  );
}

const declaredEventTypes = perObject((crd: KubeObject): Pick<EventKind, 'eventTypes' | 'problems'> => {
  const broken = (why: string): string[] => [`The annotation ${EVENT_TYPES_ANNOTATION} ${why}.`];
  let entries: unknown;
  try {
    entries = JSON.parse(labelValue(crd.metadata.annotations, EVENT_TYPES_ANNOTATION) || '[]');
  } catch {
    return { eventTypes: [], problems: broken('is not JSON, so the event types are not known') };
  }
  if (!Array.isArray(entries))
    return { eventTypes: [], problems: broken('is not a list, so the event types are not known') };
  const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const eventTypes = entries.filter(isRecord).flatMap((entry) => {
    const type = textOf(entry.type);
    return type ? [{ type, schema: textOf(entry.schema), description: textOf(entry.description) }] : [];
  });
  return { eventTypes, problems: eventTypes.length < entries.length ? broken('has entries with no type') : [] };
});
