import { listed } from '../../../common/text.ts';
import type { Outcome } from './groups.ts';
import type { Neighbor, Router } from './merge/merged.ts';
import { keyOfNeighbor } from './peers.ts';

/** A session that stays, but is closed and opened again. Its routes are gone until it is back. */
export interface Restart {
  readonly peer: string;
  readonly vrf: string;
  /** What changes, such as `password`. */
  readonly settings: readonly string[];
}

/** FRR takes other changes, such as those of timers, filters and BFD, without closing the session. */
const RESTARTING: Readonly<Record<string, (neighbor: Neighbor, router: Router) => unknown>> = {
  'own AS': ({ localAsn }, { asn }) => `${asn?.value} ${localAsn?.value}`,
  'router id': (_, { id }) => id?.value,
  'peer’s AS': ({ remoteAs }) => remoteAs?.value,
  password: ({ password }) => password?.value,
  port: ({ port }) => port?.value,
  'source address': ({ source }) => source?.value,
  multihop: ({ multihop }) => multihop?.value,
  'address families': ({ family, unicast, evpn }) => `${unicast.length > 0 && family} ${evpn.length > 0}`,
};

/** Both ends must agree on these, and the peer's own configuration is not in view. */
const AGREED = ['own AS', 'peer’s AS', 'password'];

export function restartsBetween(old: Outcome | undefined, current: Outcome | undefined): Restart[] {
  if (old?.state !== 'VALID' || current?.state !== 'VALID') return [];
  const sessionsOf = ({ merged }: Outcome): [Neighbor, Router][] =>
    merged.routers.flatMap((router) => router.neighbors.map((neighbor): [Neighbor, Router] => [neighbor, router]));
  const earlier = new Map(sessionsOf(old).map((session) => [keyOfNeighbor(session[0]), session]));
  return sessionsOf(current).flatMap(([neighbor, router]) => {
    const was = earlier.get(keyOfNeighbor(neighbor));
    const changed = Object.entries(RESTARTING).filter(([, read]) => was && read(...was) !== read(neighbor, router));
    const settings = changed.map(([name]) => name);
    return settings.length > 0 ? { peer: neighbor.peer, vrf: neighbor.vrf, settings } : [];
  });
}

/** Completes a sentence that begins with "Restarts". */
export function describeRestart({ peer, vrf, settings }: Restart): string {
  const proviso = settings.some((it) => AGREED.includes(it)) ? '. It stays down unless the peer is set to match' : '';
  return `the session with ${peer}${vrf ? ` in VRF ${vrf}` : ''}, for a change of ${listed(settings)}${proviso}`;
}
