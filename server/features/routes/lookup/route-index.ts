import { groupBy, perObject } from '../../../../common/collections.ts';
import { type KindId, type KubeObject, keyOf, kindIdOf } from '../../../../common/object.ts';
import { byBytes } from '../../../../common/text.ts';
import { clearedWhenHeapIsFull } from '../../../model/heap.ts';
import { patternsCovering, type ServiceName } from '../../../model/kube/hosts.ts';
import { changedObjects } from '../../../model/snapshot/changed-objects.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { regionOf } from '../../../model/snapshot/regions.ts';
import { Snapshot, snapshotReads } from '../../../model/snapshot/snapshot.ts';
import { inTurn, type Work } from '../../../model/work.ts';
import { spellingsOf } from '../../dns/cluster-domain.ts';
import { hostIn } from '../request.ts';
import { hostOfTarget, serviceBehind } from '../table/targets.ts';
import type { Action } from '../table/types.ts';
import { delegatesOf, HOST_KINDS, hostsNamedBy, rulesOf } from './route-objects.ts';

/** Objects that name exactly this host or wildcard. */
export function objectsNaming(snapshot: Snapshot, pattern: string): readonly KubeObject[] {
  return lookUpHost(snapshot, 'host', pattern);
}

/** Objects, of one kind or of any, that name this host, or a wildcard that covers it. */
export function objectsCovering(snapshot: Snapshot, host: string, kind?: KindId): KubeObject[] {
  return allCovering(snapshot, host).filter((object) => !kind || kindIdOf(object) === kind);
}

/** Every API asks, for each of its kinds. */
const allCovering = derive((snapshot, host: string): readonly KubeObject[] => [
  ...new Set(patternsCovering(host).flatMap((pattern) => objectsNaming(snapshot, pattern))),
]);

/** Route objects with this backend, given as a Service's full name or an external host. */
export function objectsSendingTo(snapshot: Snapshot, host: string): readonly KubeObject[] {
  return lookUpHost(snapshot, 'backend', host);
}

export function objectsSendingInto(snapshot: Snapshot, namespace: string): readonly KubeObject[] {
  return lookUp(snapshot, `namespace ${namespace}`);
}

/** Route objects that rewrite or redirect requests to this host. */
export function objectsLeadingTo(snapshot: Snapshot, host: string): readonly KubeObject[] {
  return lookUpHost(snapshot, 'onward', host);
}

export function objectsDelegatingTo(snapshot: Snapshot, { namespace, name }: ServiceName): readonly KubeObject[] {
  return lookUp(snapshot, `delegate ${namespace}/${name}`);
}

const keysOf = perObject((object: KubeObject): readonly string[] => {
  const backends = rulesOf(object).flatMap(({ backendRefs }) => backendRefs);
  const keys = [
    ...hostsNamedBy(object).map((host) => `host ${host}`),
    ...backends.map(({ target }) => `backend ${hostOfTarget(target)}`),
    ...backends.map(({ target }) => `namespace ${serviceBehind(target)?.namespace}`),
    ...rulesOf(object).flatMap(({ action }) => onwardHosts(action).map((host) => `onward ${hostIn(host)}`)),
    ...delegatesOf(object).map(({ namespace, name }) => `delegate ${namespace}/${name}`),
  ];
  return [...new Set(keys)];
});

function onwardHosts(action: Action): string[] {
  if (action.type === 'redirect') return action.redirect.host ? [action.redirect.host] : [];
  return (action.type === 'forward' ? action.destinations : []).flatMap(({ edits, instead }) => [
    ...edits.flatMap((edit) => (edit.type === 'host' ? [edit.value] : [])),
    ...(instead ? onwardHosts(instead) : []),
  ]);
}

// An index is made from the one before it, copying only the buckets whose keys changed, so that a draft costs what
// it touches. Whichever one it started from, the answers depend on its own Snapshot alone.
type Buckets = readonly ReadonlyMap<string, readonly KubeObject[]>[];

const BUCKETS = 256;
const REGIONS = new Set(HOST_KINDS.map((kind) => regionOf(kind)));
const NO_OBJECTS: readonly KubeObject[] = [];
const EMPTY_INDEX: { readonly snapshot: Snapshot; readonly buckets: Buckets } = {
  snapshot: Snapshot.empty,
  buckets: Array.from({ length: BUCKETS }, () => new Map()),
};
let latest = EMPTY_INDEX;
clearedWhenHeapIsFull({
  clear: () => {
    latest = EMPTY_INDEX;
  },
});

function lookUpHost(snapshot: Snapshot, role: string, host: string): readonly KubeObject[] {
  const [first = NO_OBJECTS, second] = spellingsOf(snapshot, host).map((it) => lookUp(snapshot, `${role} ${it}`));
  return second ? [...new Set([...first, ...second])] : first;
}

function lookUp(snapshot: Snapshot, key: string): readonly KubeObject[] {
  const bucket = bucketOf(key);
  return snapshotReads.read(snapshot, (source) => indexOf(source)[bucket]?.get(key) ?? NO_OBJECTS, REGIONS);
}

/** Reads the routes that are new to the index, one at a time, ahead of the first look-up. */
export function* indexingRoutes(snapshot: Snapshot): Work {
  if (!indexed.has(snapshot)) yield* inTurn(changedObjects(latest.snapshot, snapshot, HOST_KINDS).come, keysOf);
}

const indexed = new WeakSet<Snapshot>();

const indexOf = perObject((snapshot: Snapshot): Buckets => {
  // `latest` may be cleared on the way.
  const earlier = latest;
  const { gone, come } = changedObjects(earlier.snapshot, snapshot, HOST_KINDS);
  const removed = new Set(gone);
  const added = groupBy(
    come.flatMap((object) => keysOf(object).map((key) => ({ key, object }))),
    ({ key }) => key,
  );
  const buckets = [...earlier.buckets];
  for (const [index, keys] of groupBy(new Set([...gone.flatMap(keysOf), ...added.keys()]), bucketOf)) {
    const bucket = new Map(buckets[index]);
    for (const key of keys) {
      const kept = (bucket.get(key) ?? []).filter((object) => !removed.has(object));
      const objects = [...kept, ...(added.get(key) ?? []).map(({ object }) => object)];
      objects.sort((a, b) => byBytes(keyOf(a), keyOf(b)));
      if (objects.length > 0) bucket.set(key, objects);
      else bucket.delete(key);
    }
    buckets[index] = bucket;
  }
  latest = { snapshot, buckets };
  indexed.add(snapshot);
  return buckets;
});

function bucketOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index += 1) hash = (hash * 31 + key.charCodeAt(index)) % BUCKETS;
  return hash;
}
