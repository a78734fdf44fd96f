import { groupBy, perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import { byBytes, sortedUnique } from '../../../../common/text.ts';
import { MASK } from '../../../model/secrets/secrets.ts';
import { secretPassword } from '../../bgp/validate/password.ts';
import type { Peer } from '../objects/peer.ts';
import { holdsVariable } from '../objects/reading.ts';
import type { Route } from '../routes.ts';
import type { Setup } from '../setup.ts';
import { type Output, routesIn } from './outputs.ts';

/** A neighbour's fields that are copied from the BGPPeer, with their names there. */
export const COPIED_FIELDS: Readonly<Record<string, string>> = {
  asn: 'peerASN',
  port: 'peerPort',
  ...Object.fromEntries(
    'interface dynamicASN connectTime ebgpMultiHop enableGracefulRestart dualStackAddressFamily disableMP'
      .split(' ')
      .map((key) => [key, key]),
  ),
};

/** The `spec.bgp` that the speaker writes. Undefined where it writes no FRRConfiguration. */
export const bgpSpecOf = perObject((output: Output): JsonRecord | undefined => {
  const { setup, exclusion, peers } = output.profile;
  if (exclusion === 'NO_SPEAKER' || peers.length + setup.bfdProfiles.length === 0) return undefined;
  const known = peers.filter(({ object }) => !holdsVariable(object));
  const routes = groupBy(routesIn(output), ({ peer }) => peer);
  const routers = [...groupBy(known, ({ vrf }) => vrf)]
    .sort(([a], [b]) => byBytes(a, b))
    .map(([vrf, own]) =>
      withoutBlanks({
        asn: own[0]?.spec.at('myASN').value,
        id: own[0]?.spec.at('routerID').value,
        vrf,
        prefixes: prefixesOf(own.flatMap((peer) => routes.get(peer) ?? [])),
        neighbors: own.map((peer) => neighborOf(setup, peer, routes.get(peer) ?? [])),
      }),
    );
  const bfdProfiles = setup.bfdProfiles.map((profile) => ({
    name: profile.metadata.name,
    ...(holdsVariable(profile) ? {} : Field.of(profile, 'spec').record()),
  }));
  return withoutBlanks({ routers, bfdProfiles });
});

function neighborOf(setup: Setup, peer: Peer, routes: readonly Route[]): JsonRecord {
  const { spec, timers, bfdProfile } = peer;
  const withValues = <Value>(valuesOf: (route: Route) => readonly Value[]): [Value, string[]][] => {
    const pairs = routes.flatMap((route) => (route.prefix ? valuesOf(route).map((value) => ({ value, route })) : []));
    return [...groupBy(pairs, ({ value }) => value)]
      .sort(([a], [b]) => byBytes(`${a}`, `${b}`))
      .map(([value, same]) => [value, prefixesOf(same.map(({ route }) => route))]);
  };
  const communities = withValues(({ advertisement }) => advertisement.communities.map(({ value }) => value));
  const localPrefs = withValues(({ advertisement: { localPref } }) => (localPref ? [localPref] : []));
  return withoutBlanks({
    address: spec.at('peerAddress').value && peer.peer,
    ...Object.fromEntries(Object.entries(COPIED_FIELDS).map(([key, from]) => [key, spec.at(from).value])),
    holdTime: timers && durationOf(timers.hold),
    keepaliveTime: timers && durationOf(timers.keepalive),
    bfdProfile: bfdProfile?.metadata.name,
    ...passwordOf(setup, peer),
    toAdvertise: withoutBlanks({
      allowed: withoutBlanks({ prefixes: prefixesOf(routes) }),
      withCommunity: communities.map(([community, prefixes]) => ({ community, prefixes })),
      withLocalPref: localPrefs.map(([localPref, prefixes]) => ({ localPref, prefixes })),
    }),
  });
}

function passwordOf({ frrNamespace }: Setup, { object, spec, secret }: Peer): JsonRecord {
  const name = spec.at('passwordSecret', 'name').text();
  if (!name) return { password: spec.at('password').value };
  if (secret && 'gap' in secret) return { password: MASK };
  if (!secret || object.metadata.namespace === frrNamespace)
    return { passwordSecret: { name, namespace: frrNamespace } };
  return { password: secretPassword(secret.object)?.toString() };
}

function prefixesOf(routes: readonly Route[]): string[] {
  return sortedUnique(routes.flatMap(({ prefix }) => prefix?.text ?? []));
}

function durationOf(seconds: number): string {
  return `${seconds.toFixed(9).replace(/\.?0+$/, '')}s`;
}

/** As Go leaves out what is zero or empty. */
function withoutBlanks(record: JsonRecord): JsonRecord {
  const isBlank = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value)));
}
