import type { FieldPath } from '../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../common/object.ts';
import { FEATURES } from '../../features/index.ts';
import { isNetworkComponent } from '../../features/workloads/network-components.ts';
import { WORKLOAD_KINDS } from '../../features/workloads/workload-kinds.ts';
import { type Claim, depthOf, type Edit, type FieldPattern, isAbove, isWithin, versionsOf } from '../../model/claim.ts';
import { intentOf } from '../../model/kube/bookkeeping.ts';
import { isAddressedToNetwork, isHarmlessAnnotation } from '../../model/kube/harmless-metadata.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { changedFields, type FieldChange } from './changed-fields.ts';
import { isHarmlessValue, isUpkeepValue } from './harmless-values.ts';

export const CLAIMS: readonly Claim[] = FEATURES.flatMap(({ claims = [] }) => claims);

/** `WITH_WHOLE` is a field that is not analysed, but comes or goes with an object or a list item that is. */
export type Standing = 'HARMLESS' | 'ANALYSED' | 'WITH_WHOLE' | 'NOT_ANALYSED';

export interface JudgedField extends FieldChange {
  readonly standing: Standing;
}

const IDENTITY = ['apiVersion|kind', 'metadata.name|namespace|generateName|ownerReferences'];
const METADATA = ['metadata', 'spec.template.metadata', 'spec.jobTemplate.spec.template.metadata'];

/** No proxy or load balancer looks at these objects, so an annotation there needs a controller of its own to matter. */
const UNWATCHED: readonly KindId[] = [...WORKLOAD_KINDS, Kind.ConfigMap, Kind.Secret];

export function claimsOn(edit: Edit): Claim[] {
  const versions = versionsOf(edit);
  const kind = kindIdOf(versions[0] as KubeObject);
  return CLAIMS.filter(({ kinds, when }) => kinds.includes(kind) && (!when || versions.every((it) => when(it))));
}

/** Every changed field of one object, judged without a look at any other. Status and bookkeeping are left out. */
export function judgeFields(edit: Edit): JudgedField[] {
  const claims = claimsOn(edit);
  const versions = versionsOf(edit);
  return changedFields(edit.before && intentOf(edit.before), edit.after && intentOf(edit.after)).map((change) => ({
    ...change,
    standing: standingOf(change, claims, versions),
  }));
}

/** The key, where the path is that of a label of the object or of its pods. */
export function labelAt(path: FieldPath): string | undefined {
  return metadataKeyAt(path, 'labels');
}

function metadataKeyAt(path: FieldPath, map: 'labels' | 'annotations'): string | undefined {
  const fits = (pattern: FieldPattern): boolean => path.length === depthOf(pattern) && isWithin(path, pattern);
  return METADATA.some((at) => fits(`${at}.${map}.*`)) ? String(path.at(-1)) : undefined;
}

function standingOf(change: FieldChange, claims: readonly Claim[], versions: readonly KubeObject[]): Standing {
  const { path, wholeAt = path.length } = change;
  const isIn = (patterns: readonly FieldPattern[] = []): boolean => patterns.some((it) => isWithin(path, it));
  if (isIn(IDENTITY) || isHarmlessMetadata(path, versions)) return 'HARMLESS';
  if (claims.some((claim) => (isIn(claim.harmless) && !isIn(claim.except)) || isDefault(change, claim)))
    return 'HARMLESS';
  if (claims.some(({ analysed, except }) => isIn(analysed) && !isIn(except))) return 'ANALYSED';
  if (claims.some(({ freeForm }) => isIn(freeForm)) && isEveryday(change, versions)) return 'HARMLESS';
  if (claims.some(({ withWhole }) => isIn(withWhole?.filter((it) => wholeAt < depthOf(it))))) return 'WITH_WHOLE';
  return shapeStandingOf(change, claims);
}

/** Whether a change to free-form values steers no traffic. With no object to tell whose they are, they may be a proxy's. */
export function isEveryday({ path, before, after }: FieldChange, owners: readonly KubeObject[]): boolean {
  const isHarmless = owners.length === 0 || owners.some(isNetworkComponent) ? isUpkeepValue : isHarmlessValue;
  return isHarmless(path, before, after);
}

function isHarmlessMetadata(path: FieldPath, versions: readonly KubeObject[]): boolean {
  const label = labelAt(path);
  if (label !== undefined) return !isAddressedToNetwork(label);
  const annotation = metadataKeyAt(path, 'annotations');
  if (annotation === undefined) return false;
  const isUnwatched = path[0] === 'metadata' && versions.every((it) => UNWATCHED.includes(kindIdOf(it)));
  return isHarmlessAnnotation(annotation) || (isUnwatched && !isAddressedToNetwork(annotation));
}

function isDefault({ path, before, after, parent }: FieldChange, { defaults = {} }: Claim): boolean {
  if (before !== undefined && after !== undefined) return false;
  return Object.entries(defaults).some(
    ([pattern, usual]) =>
      isWithin(path, pattern) &&
      (typeof usual === 'function' ? usual(before ?? after, parent) : usual === (before ?? after)),
  );
}

/** An empty map, or the order of a list, counts as the fields that it would hold. */
function shapeStandingOf({ path, before, after }: FieldChange, claims: readonly Claim[]): Standing {
  const isEmpty = (value: unknown): boolean => /^(\{\}|\[\])$/.test(JSON.stringify(value ?? {}));
  const isShape = [before, after].every(isEmpty) || [before, after].every(Array.isArray);
  const holds = (patterns: readonly FieldPattern[] = []): boolean =>
    isShape && patterns.some((it) => isAbove(path, it));
  if (holds(METADATA.map((at) => `${at}.labels|annotations.*`))) return 'HARMLESS';
  if (claims.some(({ analysed }) => holds(analysed))) return 'ANALYSED';
  const isClaimed = claims.some(({ harmless, withWhole }) => holds(harmless) || holds(withWhole));
  return isClaimed ? 'HARMLESS' : 'NOT_ANALYSED';
}
