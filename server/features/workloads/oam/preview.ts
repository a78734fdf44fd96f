import { Field, withValueAt } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { isRecord, type KubeObject, keyOf, keyOfRef, type Labels, refOf } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { withProvenance } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { APPLICATION_KINDS, type ComponentEntry, componentEntriesOf, isKubeVela } from './components.ts';
import { parseFieldPath, traitDefinitionOf, workloadRefPathOf } from './definitions.ts';
import { outlineKubeVelaWorkload } from './kubevela.ts';
import { OamLabel } from './labels.ts';

/** What the runtime would make of one component of an application. */
export interface ComponentPreview {
  readonly entry: ComponentEntry;
  readonly workload: KubeObject | undefined;
  readonly traits: readonly KubeObject[];
  /** Why nothing would be made, or nothing can be said. */
  readonly problem: string | undefined;
}

/** The runtime ends the name of an unnamed trait with a hash of its own Go value, which we cannot reproduce. */
const UNKNOWN_HASH = 'xxxxxxxx';

export function previewApplication(snapshot: Snapshot, application: KubeObject): ComponentPreview[] {
  return componentEntriesOf(application).map((entry) => {
    const made = isKubeVela(application) ? outlineKubeVelaWorkload(entry) : render(snapshot, entry);
    if (typeof made === 'string') return { entry, workload: undefined, traits: [], problem: made };
    const [workload, ...traits] = made.map((object) =>
      withProvenance(object, { type: 'generated', from: application }),
    );
    return { entry, workload, traits, problem: undefined };
  });
}

/** The applications among these objects, and those that use a Component among them. */
export function applicationsAffectedBy(snapshot: Snapshot, objects: readonly KubeObject[]): KubeObject[] {
  const keys = new Set(objects.map(keyOf));
  const usesAny = (application: KubeObject): boolean =>
    !isKubeVela(application) &&
    componentEntriesOf(application).some(({ name }) =>
      keys.has(keyOfRef({ ...refOf(application), kind: 'Component', name })),
    );
  return APPLICATION_KINDS.flatMap((kind) => snapshot.list(kind)).filter(
    (each) => keys.has(keyOf(each)) || usesAny(each),
  );
}

/** The workload and then its traits, or the reason why there are none. */
function render(snapshot: Snapshot, entry: ComponentEntry): KubeObject[] | string {
  const source = componentSource(snapshot, entry);
  if (!source) {
    const wanted = entry.revision ? `Revision ${entry.revision}` : `Component ${entry.name}`;
    return `${wanted} is not among the objects of namespace ${entry.application.metadata.namespace}.`;
  }
  const values = entry.field.at('parameterValues').items();
  const problem = parameterProblem(source.spec, values);
  if (problem) return problem;
  const labels = {
    [OamLabel.application]: entry.application.metadata.name,
    [OamLabel.component]: entry.name,
    [OamLabel.revision]: source.revision,
  };
  const traits = entry.field
    .at('traits')
    .items()
    .flatMap(
      (trait) => stamp(trait.at('trait').value, entry, labels, 'TRAIT', `${entry.name}-trait-${UNKNOWN_HASH}`) ?? [],
    );
  const namedAfterRevision = traits.some((trait) => {
    const definition = traitDefinitionOf(snapshot, trait);
    return definition && Field.of(definition, 'spec', 'revisionEnabled').boolean();
  });
  const written = withParameters(source.spec, values);
  const workload = stamp(written, entry, labels, 'WORKLOAD', namedAfterRevision ? source.revision : entry.name);
  if (!workload) return `Component ${entry.name} has no spec.workload with an apiVersion and a kind.`;
  const workloadRef = { apiVersion: workload.apiVersion, kind: workload.kind, name: workload.metadata.name };
  const pointAtWorkload = (trait: KubeObject): KubeObject => {
    const path = workloadRefPathOf(snapshot, trait);
    return path && path[0] !== 'metadata' && path.length > 1 ? withValueAt(trait, path, workloadRef) : trait;
  };
  return [workload, ...traits.map(pointAtWorkload)];
}

function componentSource(snapshot: Snapshot, entry: ComponentEntry): { spec: Field; revision: string } | undefined {
  const { namespace } = entry.application.metadata;
  if (entry.revision) {
    const stored = snapshot.get(Kind.ControllerRevision, namespace, entry.revision);
    const spec = stored && Field.of(stored, 'data', 'spec');
    return spec?.exists ? { spec, revision: entry.revision } : undefined;
  }
  const component = snapshot.get(Kind.OamComponent, namespace, entry.name);
  if (!component) return undefined;
  const latest = Field.of(component, 'status', 'latestRevision', 'revision').number() ?? 0;
  const isUnchanged = latest > 0 && sameJson(snapshot.findBeforeDraft(refOf(component))?.spec, component.spec);
  return { spec: Field.of(component, 'spec'), revision: `${entry.name}-v${isUnchanged ? latest : latest + 1}` };
}

function nameOf(field: Field): string {
  return field.at('name').text() ?? '';
}

function parameterProblem(spec: Field, values: readonly Field[]): string | undefined {
  const parameters = spec.at('parameters').items();
  const declared = parameters.map(nameOf);
  const given = values.map(nameOf);
  const unknown = given.find((name) => !declared.includes(name));
  if (unknown !== undefined) return `The component has no parameter "${unknown}".${didYouMean(unknown, declared)}`;
  const unset = parameters.find((each) => each.at('required').boolean() && !given.includes(nameOf(each)));
  return unset && `The required parameter "${nameOf(unset)}" has no value.`;
}

function withParameters(spec: Field, values: readonly Field[]): unknown {
  let workload = spec.at('workload').value;
  for (const parameter of spec.at('parameters').items()) {
    const given = values.findLast((value) => nameOf(value) === nameOf(parameter))?.at('value');
    if (!given?.exists) continue;
    for (const path of parameter.at('fieldPaths').texts()) {
      workload = withValueAt(workload, parseFieldPath(path), given.value);
    }
  }
  return workload;
}

/** Gives an embedded object what the runtime adds: a place, an owner, and the application's labels. */
function stamp(
  written: unknown,
  { application }: ComponentEntry,
  labels: Labels,
  resourceType: 'WORKLOAD' | 'TRAIT',
  defaultName: string,
): KubeObject | undefined {
  if (!isRecord(written) || typeof written.apiVersion !== 'string' || typeof written.kind !== 'string')
    return undefined;
  const own = Field.of(written as KubeObject, 'metadata');
  const { name, namespace, uid } = application.metadata;
  const annotations = own.at('annotations').textMap();
  const owner = { apiVersion: application.apiVersion, kind: application.kind, name, controller: true };
  const { apiVersion, kind, metadata: replaced, ...content } = written;
  const metadata = {
    name: own.at('name').text() || defaultName,
    ...(namespace && { namespace }),
    labels: {
      ...application.metadata.labels,
      ...own.at('labels').textMap(),
      ...labels,
      [OamLabel.resourceType]: resourceType,
    },
    ...(Object.keys(annotations).length > 0 && { annotations }),
    ownerReferences: [uid ? { ...owner, uid } : owner],
  };
  return { apiVersion, kind, metadata, ...content };
}
