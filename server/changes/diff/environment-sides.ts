// Two environments, or an environment and a live cluster, as the sides of a comparison.
import { UserError } from '../../../common/errors.ts';
import { valueAt } from '../../../common/field.ts';
import { isRecord, type KubeObject, keyOf, kindIdOf, refOf } from '../../../common/object.ts';
import { HOST_KINDS } from '../../features/routes/lookup/route-objects.ts';
import type { Gap } from '../../model/gap.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import { isComplete } from '../../model/snapshot/coverage.ts';
import type { Settings } from '../../model/snapshot/settings.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { environmentsOf } from '../../stores/repository/discovery.ts';
import { pickOne } from '../../stores/repository/environment.ts';
import { gapsOf, objectsOf, type Rendering, renderCluster } from '../../stores/repository/rendering.ts';
import type { Repository } from '../../stores/repository/repository.ts';
import type { Store } from '../../stores/store.ts';
import type { Side } from './changed-files.ts';
import { inverted, type Mapping, mapped } from './mapping.ts';
import { renderedSides, type Sides } from './rendered-sides.ts';

/** In front of a context's name, where an environment's could stand. */
export const CLUSTER_PREFIX = 'cluster:';

export interface Question extends Mapping {
  readonly from: string;
  readonly to: string;
}

/** What would change if `from` became like `to`. The mapping gives the first the names of the second. */
export async function environmentSides(
  repository: Repository,
  question: Question,
  settings: Settings,
  openCluster: (context: string) => Promise<Store>,
): Promise<Sides> {
  const { from, to } = question;
  const name = `${from} → ${to}`;
  const rendered = async (pattern: string, mapping: Mapping = {}): Promise<Rendering[]> =>
    (await renderCluster(repository, pickOne(await environmentsOf(repository), [pattern]))).map((it) =>
      withMapping(it, mapping),
    );
  const [isFromLive, isToLive] = [from, to].map((side) => side.startsWith(CLUSTER_PREFIX));
  if (isFromLive && isToLive)
    throw new UserError('BAD_INPUT', 'At least one side must be an environment of the repository.');
  if (!isFromLive && !isToLive) {
    const [old, proposed] = await Promise.all([rendered(from, question), rendered(to)]);
    return { ...renderedSides(name, old, proposed, settings), isSame: false };
  }
  const [own] = (await (isFromLive ? rendered(to, inverted(question)) : rendered(from, question))) as [Rendering];
  const store = await openCluster((isFromLive ? from : to).slice(CLUSTER_PREFIX.length));
  await store.synced();
  const live = store.snapshot().withSettings(settings);
  const { snapshot, gaps } = await laidOver(live, store, own);
  const [old, proposed] = isFromLive ? [live, snapshot] : [snapshot, live];
  return {
    name,
    old: bareSide(old),
    proposed: bareSide(proposed),
    gaps,
    notes: [],
    rendered: new Set(),
    isSame: false,
  };
}

export function bareSide(snapshot = Snapshot.empty): Side {
  return { snapshot, files: [], data: [], passedOver: [], prefix: '' };
}

function withMapping(rendering: Rendering, mapping: Mapping): Rendering {
  if (!mapping.hosts?.length && !mapping.namespaces?.length) return rendering;
  const parts = rendering.parts.map((part) => ({
    ...part,
    key: part.deployer ? keyOf(mapped(part.deployer, mapping)) : part.key,
    objects: part.objects.map((object) => mapped(object, mapping)),
  }));
  return { ...rendering, parts };
}

/** The cluster as it would be if it held what the environment says. It holds much else, so only routes count as surplus. */
async function laidOver(
  live: Snapshot,
  store: Store,
  rendering: Rendering,
): Promise<{ snapshot: Snapshot; gaps: Gap[] }> {
  const all = objectsOf(rendering);
  const isComparable = (object: KubeObject): boolean =>
    object.kind !== 'Secret' && isComplete(live.coverage(kindIdOf(object), object.metadata.namespace));
  const hasUnknown = (object: KubeObject): boolean =>
    rendering.parts.some(({ ledger }) => ledger.unknowns.size > 0) && hasPlaceholder(JSON.stringify(object));
  const changed: KubeObject[] = [];
  for (const object of all.filter((it) => isComparable(it) && !hasUnknown(it))) {
    const stored = await store.read(refOf(object));
    if (!stored) changed.push(object);
    else if (!holds(stored, { ...object, apiVersion: stored.apiVersion }))
      changed.push(withProvenance(withDefaults(object, stored) as KubeObject, provenanceOf(object)));
  }
  const gaps = gapsOf(rendering).map(({ fails, ...gap }) => gap);
  const [keys, namespaces] = [new Set(all.map(keyOf)), new Set(all.map(({ metadata }) => metadata.namespace))];
  const surplus = HOST_KINDS.flatMap((kind) => live.list(kind)).filter(
    (route) =>
      namespaces.has(route.metadata.namespace) && !keys.has(keyOf(route)) && !route.metadata.ownerReferences?.length,
  );
  return {
    gaps,
    snapshot: live.edit(changed, rendering.parts.some(({ obstacle }) => obstacle) ? [] : surplus.map(refOf)),
  };
}

/** Whether the stored value says all that the written one does. The API server adds defaults. */
function holds(stored: unknown, written: unknown): boolean {
  if (Array.isArray(written))
    return (
      written.length === (Array.isArray(stored) ? stored.length : 0) &&
      written.every((item, index) => holds(valueAt(stored, [index]), item))
    );
  if (isRecord(written)) return Object.entries(written).every(([key, member]) => holds(valueAt(stored, [key]), member));
  return written === null || `${written}` === `${stored}` || (!written && stored === undefined);
}

/** An item of a list that differs takes nothing from the stored one, which may be another rule altogether. */
function withDefaults(written: unknown, stored: unknown): unknown {
  if (Array.isArray(written))
    return written.map((item, index) =>
      holds(valueAt(stored, [index]), item) ? (valueAt(stored, [index]) ?? item) : item,
    );
  if (!isRecord(written) || !isRecord(stored)) return written;
  return {
    ...stored,
    ...Object.fromEntries(Object.entries(written).map(([key, member]) => [key, withDefaults(member, stored[key])])),
  };
}
