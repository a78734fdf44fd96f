// A canary joins an upstream, not a path, so it takes its share wherever that Service and port are used.
import { describeObject } from '../../../../../../common/object.ts';
import { derive } from '../../../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../../../model/snapshot/snapshot.ts';
import { canaryOwning, censusOf } from './census.ts';
import { keyOfPath, type NginxIngress, type NginxPath } from './ingresses.ts';
import { claimsOf, serverOf } from './servers.ts';

interface Joins {
  /** By main upstream, the first canary path to join it. Later ones get nothing, even if it gets nothing itself. */
  readonly first: ReadonlyMap<string, NginxPath>;
  /** By canary upstream, the path that found no match, for which the controller deletes the upstream. */
  readonly unmatched: ReadonlyMap<string, NginxPath>;
  /** By the key of each canary path, the path that it matches. */
  readonly mains: ReadonlyMap<string, NginxPath>;
}

export interface Canary {
  readonly path: NginxPath;
  /** The first Ingress to name its upstream, whose header, cookie and weight count. */
  readonly steeredBy: NginxIngress;
}

const joinsOf = derive((snapshot, id: string): Joins => {
  const first = new Map<string, NginxPath>();
  const unmatched = new Map<string, NginxPath>();
  const mains = new Map<string, NginxPath>();
  const { served, owners } = censusOf(snapshot, id);
  for (const path of served.flatMap(({ isCanary, paths }) => (isCanary ? paths : []))) {
    const server = serverOf(snapshot, id, path.host);
    if (!server || unmatched.has(path.upstream)) continue;
    const main = claimsOf(server).find(({ text, isExact }) => text === path.text && isExact === path.isExact)?.sendsAs;
    if (main && main.upstream !== path.upstream && !owners.get(main.upstream)?.isCanary) {
      mains.set(keyOfPath(path), main);
      if (!first.has(main.upstream)) first.set(main.upstream, path);
    } else if (owners.get(path.upstream)?.isCanary) unmatched.set(path.upstream, path);
  }
  return { first, unmatched, mains };
});

const livePathOn = derive((snapshot, id: string, upstream: string): NginxPath | undefined => {
  const { first, unmatched } = joinsOf(snapshot, id);
  const path = first.get(upstream);
  return path && !unmatched.has(path.upstream) ? path : undefined;
});

/** The canary that shares a main upstream's requests. */
export function canaryOn(snapshot: Snapshot, id: string, upstream: string): Canary | undefined {
  const path = livePathOn(snapshot, id, upstream);
  const steeredBy = path && canaryOwning(snapshot, id, path.upstream);
  return path && steeredBy && { path, steeredBy };
}

/** Whether a canary has a path for just this one, or only shares its upstream. */
export function isListedBy({ path: { ingress } }: Canary, host: string, text: string, isExact: boolean): boolean {
  return ingress.paths.some((it) => it.host === host && it.text === text && it.isExact === isExact);
}

/** The path whose upstream a canary's path joins. */
export function mainPathOf(snapshot: Snapshot, id: string, path: NginxPath): NginxPath | undefined {
  return joinsOf(snapshot, id).mains.get(keyOfPath(path));
}

/** Why a canary's path joins nothing, as a sentence. */
export function whyUnjoined(snapshot: Snapshot, id: string, path: NginxPath): string | undefined {
  const { first, unmatched, mains } = joinsOf(snapshot, id);
  const owner = censusOf(snapshot, id).owners.get(path.upstream);
  if (owner && !owner.isCanary)
    return `The older ${describeObject(owner.object)} names the same Service and port, so the controller makes no canary of them.`;
  if (!serverOf(snapshot, id, path.host)) return `No ordinary Ingress serves ${path.host}.`;
  const lost = unmatched.get(path.upstream);
  if (lost) {
    const fact = `No ordinary Ingress has the ${lost.isExact ? 'Exact' : 'Prefix'} path \`${lost.text}\` on ${lost.host}`;
    return keyOfPath(lost) === keyOfPath(path)
      ? `${fact}.`
      : `${fact}, and one path with no match costs the canary all of its paths.`;
  }
  const winner = first.get(mains.get(keyOfPath(path))?.upstream ?? '');
  return winner && winner.upstream !== path.upstream
    ? `${describeObject(winner.ingress.object)} is a canary of the same Service and port already, and only the first counts.`
    : undefined;
}
