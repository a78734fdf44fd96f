import { perObject } from '../../../common/collections.ts';
import type { Origin } from '../../../common/field.ts';
import { maskFrrText } from '../../model/secrets/secrets.ts';
import { canonicalPeer } from './address.ts';
import type { Outcome } from './groups.ts';

export interface RawCommand {
  readonly text: string;
  readonly origin: Origin;
}

/** Settings of a neighbour that have no bearing on which routes pass. */
const SESSION_ONLY =
  /^(description|password|timers|bfd|port|update-source|ebgp-multihop|ttl-security|graceful-restart|soft-reconfiguration|advertisement-interval)/;

/** Commands that can add or remove routes for every neighbour. */
const AFFECTS_ALL =
  /^(no (router bgp|network|import vrf)|aggregate-address .*(summary-only|suppress-map)|bgp (shutdown|listen range|network import-check|default ipv[46]-unicast))/;

const commandsOf = perObject(({ merged }: Outcome): readonly RawCommand[] =>
  merged.raw.flatMap((origin) =>
    maskFrrText(origin.text() ?? '')
      .split('\n')
      .map((line) => ({ text: line.trim().replace(/\s+/g, ' '), origin }))
      .filter(({ text }) => /^[^!#]/.test(text)),
  ),
);

/** The first raw command that could change which routes are exchanged with this peer. */
export function rawTextAbout(outcome: Outcome, peer: string): RawCommand | undefined {
  return commandsOf(outcome).find(({ text }) => {
    const [, named, setting = ''] = /^(?:no )?neighbor (\S+) ?(.*)/.exec(text) ?? [];
    if (named !== undefined) return canonicalPeer(named) === canonicalPeer(peer) && !SESSION_ONLY.test(setting);
    const [, listName] = /^(?:no )?(?:route-map|ip prefix-list|ipv6 prefix-list) (\S+)/.exec(text) ?? [];
    return listName === undefined ? AFFECTS_ALL.test(text) : listName.startsWith(`${peer}-`);
  });
}
