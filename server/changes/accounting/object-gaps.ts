import { uniqueBy } from '../../../common/collections.ts';
import { Field, formatPath } from '../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, type ObjectRef, refOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { objectOfDesign } from '../../features/designs/open.ts';
import { generatedEdits, isAnalysed } from '../../features/index.ts';
import { CHART_VALUES } from '../../features/workloads/claims.ts';
import { isNetworkComponent } from '../../features/workloads/network-components.ts';
import { podTemplateOf } from '../../features/workloads/templates.ts';
import { type Edit, isWithin, versionsOf } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { bearingOf, roleOf } from '../../model/kube/known-kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import { locate } from '../../model/provenance.ts';
import type { Work } from '../../model/work.ts';
import type { Report } from '../plan.ts';
import { brokenDependant } from './dependants.ts';
import { CLAIMS, claimsOn, type JudgedField, judgeFields, labelAt } from './fields.ts';
import { objectsNaming, objectsSelecting, readingMentions } from './mentions.ts';

/** One changed object, and what is known of it. */
interface Entry extends Edit {
  readonly object: KubeObject;
  readonly fields: readonly JudgedField[];
  readonly comparison: Comparison;
}

/** A gap, less what follows from its object. */
interface Doubt {
  readonly reason: string;
  readonly remedy?: string | undefined;
  readonly field?: JudgedField | undefined;
}

const MAX_NAMED = 3;

/** The changed objects that are neither analysed nor known to be harmless, each with the first reason that holds. */
export function objectGaps(report: Pick<Report, 'before' | 'after' | 'changes' | 'rendered'>): Gap[] {
  return editsOf(report).flatMap((edit) => {
    const object = edit.after ?? (edit.before as KubeObject);
    if (report.rendered?.has(keyOf(object))) return [];
    const entry = { ...edit, object, fields: judgeFields(edit), comparison: report };
    const doubt = doubtAbout(entry) ?? dependedOn(entry);
    if (!doubt) return [];
    const path = doubt.field?.path;
    return {
      cause: roleOf(kindIdOf(object))?.deploys ? 'NOT_RENDERED' : 'NOT_MODELLED',
      reason: `${describeObject(object)} ${doubt.reason}.`,
      remedy: doubt.remedy,
      object: refOf(object),
      path,
      file: locate({ object, path: [] })?.file,
    };
  });
}

function editsOf({ before, after, changes }: Pick<Report, 'before' | 'after' | 'changes'>): Edit[] {
  const made = changes.filter(({ action }) => action !== 'NONE');
  const compiled = made
    .filter(({ object }) => kindIdOf(object) === Kind.RouteDesign)
    .flatMap(({ object }) => [before, after].flatMap((side) => objectOfDesign(side, object) ?? []))
    .map((object) => ({ before: before.find(refOf(object)), after: after.find(refOf(object)) }));
  const written = made.map(({ current, result }) => ({ before: current, after: result }));
  // Where a controller takes a written object over, its version is the one that lasts.
  const edits = [...generatedEdits({ before, after }), ...written, ...compiled];
  return uniqueBy(
    edits.filter((edit) => versionsOf(edit).length > 0),
    (edit) => keyOf(versionsOf(edit)[0] as KubeObject),
  );
}

/** The bulk of `objectGaps`, where it will have to find who names an object. */
export function* preparingObjectGaps(report: Pick<Report, 'before' | 'after' | 'changes'>): Work {
  const mayBeNamed = ({ before, after }: Edit): boolean => {
    const kind = kindIdOf(after ?? (before as KubeObject));
    return bearingOf(kind) !== 'HARMLESS' && (!before || !after || namedAt(kind) !== undefined);
  };
  if (editsOf(report).some(mayBeNamed)) yield* readingMentions(report.after);
}

function doubtAbout(entry: Entry): Doubt | undefined {
  if (bearingOf(kindIdOf(entry.object)) === 'HARMLESS') return deletedDefinition(entry) ?? namedProduct(entry);
  return (
    unanalysedFields(entry) ??
    lostTemplate(entry) ??
    namedElsewhere(entry) ??
    blindAnalysis(entry) ??
    selectedLabel(entry)
  );
}

function unanalysedFields(entry: Entry): Doubt | undefined {
  const kind = kindIdOf(entry.object);
  const fields = entry.fields.filter(({ standing }) => standing === 'NOT_ANALYSED');
  const isKnown = isAnalysed(kind);
  if (fields.length === 0 && (isKnown || isUpdate(entry))) return undefined;
  const paths = [...new Set(fields.map(({ path }) => formatPath(path)))];
  const names = listed(paths, 'and', MAX_NAMED);
  const remedy = claimsOn(entry)
    .flatMap(({ advice = {} }) => Object.entries(advice))
    .find(([pattern]) => fields.some(({ path }) => isWithin(path, pattern)))?.[1];
  const field = isKnown || isUpdate(entry) ? fields[0] : undefined;
  if (isKnown) {
    const what = `${verbOf(entry)}${isUpdate(entry) ? '' : ' with'} ${names}`;
    const why = isNetworkComponent(entry.object) ? '. It is part of the cluster’s networking' : '';
    return { reason: `${what}, which ${paths.length === 1 ? 'is' : 'are'} not analysed${why}`, remedy, field };
  }
  const role = roleOf(kind);
  const limit = `not ${role?.deploys ? 'rendered' : 'modelled'}`;
  const why = role ? `It ${role.does}, which is ${limit}` : `The kind ${kind} is not known, so it may steer traffic`;
  return { reason: `${verbOf(entry)}${isUpdate(entry) ? ` ${names}` : ''}. ${why}`, remedy, field };
}

/** Each field of a template may be harmless, but not the loss of them all. */
function lostTemplate({ before, after }: Entry): Doubt | undefined {
  const isLost = before && after && podTemplateOf(before) && !podTemplateOf(after);
  return isLost ? { reason: 'is left with no pod template' } : undefined;
}

function dependedOn(entry: Entry): Doubt | undefined {
  const dependant = brokenDependant(entry, entry.comparison);
  return dependant ? { reason: `${verbOf(entry)}, and ${dependant}` } : undefined;
}

function blindAnalysis(entry: Entry): Doubt | undefined {
  const isHarmless = isUpdate(entry) && entry.fields.every(({ standing }) => standing === 'HARMLESS');
  const isChanged = (pattern: string): boolean => entry.fields.some(({ path }) => isWithin(path, pattern));
  const doubt = claimsOn(entry)
    .filter(({ watched }) => !isHarmless || watched?.some(isChanged))
    .map((claim) => claim.doubt?.(entry, entry.comparison))
    .find(Boolean);
  return doubt ? { reason: `${verbOf(entry)}, and ${doubt}` } : undefined;
}

function namedElsewhere(entry: Entry): Doubt | undefined {
  const at = namedAt(kindIdOf(entry.object));
  const matters = ({ path, standing }: JudgedField): boolean =>
    standing !== 'HARMLESS' || (isWithin(path, 'data|stringData|binaryData') && !isWithin(path, CHART_VALUES));
  if (isUpdate(entry) && !(at && entry.fields.some(matters))) return undefined;
  const users = usersOf(refOf(entry.object), entry);
  return users ? { reason: `${verbOf(entry)}, and how ${users} it is not analysed` } : undefined;
}

/** An ExternalSecret or a SealedSecret stands for the Secret that it makes. */
function namedProduct(entry: Entry): Doubt | undefined {
  const isEdited = entry.fields.some(({ path }) => path[0] === 'spec' && path[1] !== 'refreshInterval');
  if (!isEdited || !['ExternalSecret', 'SealedSecret'].includes(entry.object.kind)) return undefined;
  if (entry.fields.some(({ path }) => path.at(-1) === 'values.yaml')) {
    return { reason: `${verbOf(entry)}. Its Secret holds a chart’s values, which are not rendered` };
  }
  const [users] = versionsOf(entry).flatMap((maker) => {
    const name = Field.of(maker, 'spec', 'target', 'name').text() ?? maker.metadata.name;
    return usersOf({ apiVersion: 'v1', kind: 'Secret', namespace: maker.metadata.namespace, name }, entry) ?? [];
  });
  return users ? { reason: `${verbOf(entry)}, and how ${users} its Secret is not analysed` } : undefined;
}

/** `A uses`, or `A and B use`. Those that come or go in the same change are accounted for by themselves. */
function usersOf(target: ObjectRef, { object, comparison: { before, after } }: Entry): string | undefined {
  const users = objectsNaming(after, target, namedAt(kindIdOf(target))).filter(
    (user) => keyOf(user) !== keyOf(object) && before.find(refOf(user)),
  );
  const names = listed(users.map(describeObject), 'and', MAX_NAMED);
  return users.length > 0 ? `${names} use${users.length === 1 ? 's' : ''}` : undefined;
}

function namedAt(kind: string): RegExp | undefined {
  return CLAIMS.find((claim) => claim.kinds.includes(kind) && claim.namedAt)?.namedAt;
}

function selectedLabel(entry: Entry): Doubt | undefined {
  const labels = isUpdate(entry) ? entry.fields.filter(({ path }) => labelAt(path) !== undefined) : [];
  return labels.flatMap((field) => {
    const selecting = objectsSelecting(entry.comparison.after, entry.object, field).map(describeObject);
    if (selecting.length === 0) return [];
    const names = listed(selecting, 'and', MAX_NAMED);
    return { reason: `changes ${formatPath(field.path)}, and what ${names} will then select is not analysed`, field };
  })[0];
}

function deletedDefinition({ object, after }: Entry): Doubt | undefined {
  if (after || kindIdOf(object) !== Kind.CustomResourceDefinition) return undefined;
  if (bearingOf(kindDefinedBy(object)) === 'HARMLESS') return undefined;
  return { reason: 'is deleted, and every object of its kind goes with it, which is not analysed' };
}

function isUpdate({ before, after }: Edit): boolean {
  return !!before && !!after;
}

function verbOf({ before, after }: Edit): string {
  if (!before) return 'is created';
  return after ? 'changes' : 'is deleted';
}
