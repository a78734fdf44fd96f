// The way back from a generated FRRConfiguration. It goes by values, not positions, so it serves a live one too.

import { groupBy, perObject } from '../../../../common/collections.ts';
import { Field, type FieldPath, type Origin } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { canonicalPeer } from '../../bgp/address.ts';
import { LENGTH_FIELDS } from '../objects/advertisement.ts';
import type { Peer } from '../objects/peer.ts';
import { entryHolding } from '../objects/pool.ts';
import type { Route } from '../routes.ts';
import { type Output, routesIn } from './outputs.ts';
import { COPIED_FIELDS } from './spec.ts';

/** An aggregate can have hundreds of Services behind it. */
const MAX_ROUTES_NAMED = 5;

const ROUTER_FIELDS: Readonly<Record<string, string>> = { asn: 'myASN', id: 'routerID', vrf: 'vrf' };

const routesByPrefix = perObject((output: Output) => groupBy(routesIn(output), ({ prefix }) => prefix?.text));

export function causesOf(output: Output, configuration: KubeObject, path: FieldPath): Origin[] {
  const [, , list, index, key, ...rest] = path;
  if (index === undefined) return [];
  const item = Field.of(configuration, ...path.slice(0, 4));
  if (list === 'bfdProfiles') {
    const profiles = output.profile.setup.bfdProfiles.filter(({ metadata }) => metadata.name === item.at('name').value);
    return profiles.map((object) => ({ object, path: key && key !== 'name' ? ['spec', key] : ['metadata', 'name'] }));
  }
  const peers = output.profile.peers.filter(({ vrf }) => vrf === (item.at('vrf').text() ?? ''));
  const field = Field.of(configuration, ...path);
  if (key === 'prefixes') return behindPrefix(output, peers, field);
  if (key !== 'neighbors' || rest[0] === undefined) {
    const from = ROUTER_FIELDS[`${key}`];
    return peers.map(({ spec }) => (from ? spec.at(from) : spec));
  }
  const { address, interface: link } = item.at(key, rest[0]).textMap();
  const peer = peers.find((it) => it.peer === canonicalPeer(address || link || ''));
  return peer ? behindNeighbor(output, peer, field, rest.slice(1)) : [];
}

function behindNeighbor(output: Output, peer: Peer, field: Field, [key, ...rest]: FieldPath): Origin[] {
  const { spec } = peer;
  const firstOf = (...keys: string[]): Field[] => [keys.map((it) => spec.at(it)).find(({ exists }) => exists) ?? spec];
  if (key === 'address') return firstOf('peerAddress');
  if (key === 'bfdProfile') return firstOf('bfdProfile');
  if (key === 'holdTime') return firstOf('holdTime', 'keepaliveTime');
  if (key === 'keepaliveTime') return firstOf('keepaliveTime', 'holdTime');
  if (key === 'password' || key === 'passwordSecret') return firstOf('passwordSecret', 'password');
  if (key !== 'toAdvertise') return firstOf(COPIED_FIELDS[`${key}`] ?? '');
  if (rest.at(-2) === 'prefixes') return behindPrefix(output, [peer], field);
  const routes = routesIn(output).filter((route) => route.peer === peer);
  const advertisements = [...new Set(routes.map(({ advertisement }) => advertisement))];
  if (rest.at(-1) === 'community')
    return advertisements.flatMap(({ communities }) =>
      communities.flatMap((it) => (it.value === field.value ? it.origins : [])),
    );
  if (rest.at(-1) === 'localPref')
    return advertisements.filter(({ localPref }) => localPref === field.value).map((it) => it.spec.at('localPref'));
  return [spec];
}

function behindPrefix(output: Output, peers: readonly Peer[], field: Field): Origin[] {
  const routes = (routesByPrefix(output).get(field.text() ?? '') ?? []).filter(({ peer }) => peers.includes(peer));
  return routes.slice(0, MAX_ROUTES_NAMED).flatMap(originsOfRoute);
}

/** The Service, the advertisement and the pool. */
export function originsOfRoute({ allocation: { request }, advertisement, pool, address }: Route): Origin[] {
  const length = address && advertisement.spec.at(LENGTH_FIELDS[address.family]);
  return [
    request.field.exists ? request.field : Field.of(request.service, 'spec', 'type'),
    length?.exists ? length : advertisement.spec,
    (address && entryHolding(pool, address)?.field) ?? pool.spec,
  ];
}
