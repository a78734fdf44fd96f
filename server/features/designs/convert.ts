import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { Field } from '../../../common/field.ts';
import { compact, sameJson } from '../../../common/json.ts';
import { describeObject, describeRef, type KubeObject, kindIdOf, type ObjectRef } from '../../../common/object.ts';
import { didYouMean } from '../../../common/text.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { explainCoverage, isComplete } from '../../model/snapshot/coverage.ts';
import type { Draft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { ingressClassOf } from '../knative/ingress.ts';
import { CLASS_ANNOTATION } from '../knative/names.ts';
import { isControllerGenerated } from '../knative/ownership.ts';
import {
  convertFromTables,
  guardsLostFrom,
  isWrittenFromTables,
  regexesIn,
  type TableConversion,
  unsaidBy,
} from '../migrate/convert.ts';
import { isReplaceable, replacementOf } from '../migrate/replace.ts';
import { OLD_GROUP } from '../routes/apis/traefik/names.ts';
import { wholeProxyOf } from '../routes/lookup/whole-proxies.ts';
import { compileDesign } from './compile.ts';
import { openDesign, openRef } from './open.ts';
import { restatePrefixes } from './prefixes.ts';
import { findingsOfProblems } from './problem-findings.ts';
import type { Problem } from './problems.ts';
import { readDesign } from './read.ts';
import { type Entrance, withTarget } from './retarget.ts';
import type { DesignSpec, TargetName } from './schema.ts';
import { TARGETS, targetOf } from './targets/targets.ts';

/** Something of the original that the result lacks, or does differently. */
export interface Loss {
  readonly field: Field;
  /** The field's value, where the field itself is what is lost. */
  readonly value?: unknown;
  readonly reason: string;
}

export interface Conversion {
  readonly original: KubeObject;
  /** Several where the original gives its hosts different rules and the target cannot. */
  readonly designs: readonly KubeObject[];
  /** Empty unless every design compiles. */
  readonly objects: readonly KubeObject[];
  readonly notCarriedOver: readonly Loss[];
  /** Why a design does not compile. */
  readonly findings: readonly Finding[];
}

const ENTRY_FIELDS = ['gateways', 'parentRefs', 'ingressClassName'];

/** Converts the named objects, or else all routes of a draft that have another target. */
export function convertAll(
  snapshot: Snapshot,
  wanted: readonly ObjectRef[] | Draft,
  target: TargetName,
  entrance: Entrance,
): Conversion[] {
  const isToConvert = (object: KubeObject): boolean => {
    const from = kindIdOf(object) === Kind.RouteDesign ? Field.of(object, 'spec', 'target').value : targetOf(object);
    if (isReplaceable(object)) return target === 'gateway-api';
    return from !== undefined && from !== target && !isControllerGenerated(object);
  };
  const objects =
    'objects' in wanted ? wanted.objects.filter(isToConvert) : wanted.map((ref) => routeNamed(snapshot, ref));
  if (objects.length === 0)
    throw new UserError('BAD_INPUT', `There is no route of another target than ${target} to convert.`);
  return objects.map((object) => convert(snapshot, object, target, entrance));
}

export function routeNamed(snapshot: Snapshot, ref: ObjectRef): KubeObject {
  const inOldGroup = { ...ref, apiVersion: ref.apiVersion.replace(/^traefik\.io\b/, OLD_GROUP) };
  const object = snapshot.find(ref) ?? snapshot.find(inOldGroup) ?? openRef(snapshot, ref)?.object;
  if (object) return object;
  const [kind, coverage] = [kindIdOf(ref), snapshot.coverage(kindIdOf(ref), ref.namespace)];
  const names = snapshot.list(kind, ref.namespace).map(({ metadata }) => metadata.name);
  const cause = isComplete(coverage)
    ? 'does not exist'
    : `cannot be read: ${explainCoverage(coverage, kind, ref.namespace)}`;
  throw new UserError('NOT_FOUND', `${describeRef(ref)} ${cause}.${didYouMean(ref.name, names)}`);
}

/**
 * Opens a route object or design, and writes it for another target. With `editedSpec`, that is converted in its place,
 * and the losses are those of the edited design as it stands.
 */
export function convert(
  snapshot: Snapshot,
  object: KubeObject,
  target: TargetName,
  entrance: Entrance,
  editedSpec?: unknown,
): Conversion {
  if (isReplaceable(object)) return replace(snapshot, object, target, entrance);
  const opened = openDesign(snapshot, object);
  const name = describeObject(object);
  if (!opened) throw new UserError('BAD_INPUT', `${name} is no route object, so it cannot be converted.`);
  if (opened.source === 'GENERATED') {
    const owner = opened.owner ? describeObject(opened.owner) : 'its owner';
    throw new UserError('BAD_INPUT', `${name} is generated from ${owner}, so it cannot be converted.`);
  }
  const read = readDesign(opened.design);
  if ('problems' in read) return unconverted(snapshot, object, opened.design, read.problems);
  const editedDesign = editedSpec ? { ...opened.design, spec: editedSpec } : opened.design;
  const edited = readDesign(editedDesign);
  if ('problems' in edited) return unconverted(snapshot, object, editedDesign, edited.problems);
  if (read.spec.target === target) throw new UserError('BAD_INPUT', `${name} already has the target ${target}.`);

  const from = TARGETS[read.spec.target].matching(ingressClassOf(object) ?? read.spec.ingressClass).prefix;
  const source = { ...withRegexes(edited.spec, regexesIn(snapshot, object)), target: read.spec.target };
  const { spec, differences, averted } = restatePrefixes(
    withTarget(snapshot, source, target, entrance),
    from,
    read.spec,
  );
  const gateways = target === 'gateway-api' && !editedSpec ? (spec.gateways ?? []) : [];
  const fromTables =
    gateways.length > 0 &&
    object.kind === 'Ingress' &&
    wholeProxyOf(snapshot, object) &&
    convertFromTables(snapshot, object, gateways);
  if (fromTables && !fromTables.isPlain) {
    const unwritten = opened.kept
      .filter((field) => !isWrittenFromTables(field) && !isAmong(fromTables.losses, field))
      .map((field) => lost(field, 'It is not written.'));
    return asConversion(snapshot, object, fromTables, [
      ...unwritten,
      ...entryLosses(object),
      ...tlsLosses(object, read.spec, undefined),
    ]);
  }
  const { tls, ...rest } = spec;
  const { features } = TARGETS[target];
  const keptTls = compact({
    secretName: features.includes('tls.secret') ? tls?.secretName : undefined,
    redirect: (features.includes('tls.redirect') && tls?.redirect) || undefined,
  });
  const carried = { ...rest, ...compact({ tls: keptTls }), rules: spec.rules.filter(({ kept }) => !kept) };

  const { labels } = object.metadata;
  const designs = (features.includes('rule.hosts') ? [carried] : byHosts(carried)).map((part, index) => ({
    ...opened.design,
    metadata: {
      ...opened.design.metadata,
      name: object.metadata.name + (index > 0 ? `-${index + 1}` : ''),
      ...compact({ labels }),
    },
    spec: part,
  }));
  const compiled = designs.map((design) => ({ design, compilation: compileDesign(snapshot, design) }));
  const findings = compiled.flatMap(({ design, compilation }) =>
    'problems' in compilation ? findingsOfProblems(snapshot, design, compilation.problems) : [],
  );
  const objects = compiled.flatMap(({ compilation }) => ('object' in compilation ? [compilation.object] : []));

  const rules = Field.of(object, 'spec', object.kind === 'RouteDesign' ? 'rules' : TARGETS[read.spec.target].listKey);
  const guards = guardsLostFrom(snapshot, object, opened.kept);
  const notCarriedOver = [
    ...guards.map(({ field, reason }) => lost(field, reason)),
    ...opened.kept.filter((field) => !isAmong(guards, field)).map((field) => lost(field, 'Designs do not model it.')),
    ...entryLosses(object),
    ...tlsLosses(object, read.spec, keptTls),
    ...unsaidBy(snapshot, object),
    ...[...differences, ...(editedSpec ? averted : []), ...otherDifferences(source, target)].map((reason) => ({
      field: rules,
      reason,
    })),
  ];
  return { original: object, designs, objects: findings.length > 0 ? [] : objects, notCarriedOver, findings };
}

function replace(snapshot: Snapshot, object: KubeObject, target: TargetName, entrance: Entrance): Conversion {
  const name = describeObject(object);
  if (target !== 'gateway-api') throw new UserError('BAD_INPUT', `${name} can be converted only to gateway-api.`);
  const { gateways = [] } = withTarget(snapshot, { target, hosts: [], rules: [] }, target, entrance);
  if (gateways.length === 0) throw new UserError('BAD_INPUT', `Name the Gateway that is to serve ${name}.`);
  return asConversion(snapshot, object, replacementOf(snapshot, object, gateways), []);
}

/** A design cannot name a policy or a filter, so there are designs only where the routes stand alone. */
export function asConversion(
  snapshot: Snapshot,
  original: KubeObject,
  { objects, losses }: TableConversion,
  more: readonly Loss[],
): Conversion {
  const opened = objects.filter((it) => kindIdOf(it) !== Kind.ReferenceGrant).map((it) => openDesign(snapshot, it));
  const designs = opened.flatMap((it) => (it && 'design' in it && it.kept.length === 0 ? it.design : []));
  return {
    original,
    designs: designs.length === opened.length ? designs : [],
    objects,
    notCarriedOver: [...losses, ...more],
    findings: [],
  };
}

/** A path that the original's proxy reads as a regex is one, and no prefix. */
function withRegexes(spec: DesignSpec, regexes: ReadonlyMap<string, string>): DesignSpec {
  const rules = spec.rules.map((rule) => {
    const regex = regexes.get(rule.path?.prefix ?? rule.path?.exact ?? '');
    return regex ? { ...rule, path: { regex } } : rule;
  });
  return { ...spec, rules };
}

function unconverted(
  snapshot: Snapshot,
  original: KubeObject,
  design: KubeObject,
  problems: readonly Problem[],
): Conversion {
  const findings = findingsOfProblems(snapshot, design, problems);
  return { original, designs: [design], objects: [], notCarriedOver: [], findings };
}

function lost(field: Field, reason: string): Loss {
  return { field, value: field.value, reason };
}

function isAmong(losses: readonly Loss[], { path }: Field): boolean {
  return losses.some(({ field }) => sameJson(field.path, path));
}

function entryLosses(object: KubeObject): Loss[] {
  const fields = [
    ...[...ENTRY_FIELDS, 'ingressClass'].map((key) => Field.of(object, 'spec', key)),
    Field.of(object, 'metadata', 'annotations', CLASS_ANNOTATION),
  ];
  const reason = 'The route enters through a Gateway or class of the new target.';
  return fields.filter(({ exists }) => exists).map((field) => lost(field, reason));
}

function tlsLosses(object: KubeObject, { tls }: DesignSpec, kept: DesignSpec['tls']): Loss[] {
  const redirect = Field.of(object, 'spec', object.kind === 'RouteDesign' ? 'tls' : 'httpOption');
  return [
    ...(tls?.secretName && !kept?.secretName
      ? [lost(Field.of(object, 'spec', 'tls'), 'On this target the Gateway holds the certificate.')]
      : []),
    ...(tls?.redirect && !kept?.redirect
      ? [lost(redirect, 'On this target the Gateway or the controller redirects to HTTPS.')]
      : []),
  ];
}

function otherDifferences({ target: from, hosts, rules }: DesignSpec, to: TargetName): string[] {
  const wildcards = [from, to].includes('ingress') ? hosts.filter((host) => host.startsWith('*.')) : [];
  return [
    ...wildcards.map((host) => `${host} stands for one label in an Ingress, and for one or more elsewhere.`),
    ...rules.flatMap(({ kept }, index) => (kept ? [`Rule ${index + 1} (${kept}) is left out.`] : [])),
  ];
}

/** One design for each group of hosts that have the same rules. */
function byHosts(spec: DesignSpec): DesignSpec[] {
  const rulesFor = (host: string): DesignSpec['rules'] =>
    spec.rules.filter(({ hosts }) => hosts?.includes(host) ?? true);
  const groups = groupBy(spec.hosts, (host) => spec.rules.map((rule) => rulesFor(host).includes(rule)).join());
  if (groups.size === 0) return [spec];
  const { tests, ...untested } = spec;
  return [...groups.values()].map((hosts, index) => ({
    ...(index === 0 ? spec : untested),
    hosts,
    rules: rulesFor(hosts[0] ?? '').map(({ hosts: _, ...rule }) => rule),
  }));
}
