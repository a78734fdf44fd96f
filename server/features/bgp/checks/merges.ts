import { groupBy } from '../../../../common/collections.ts';
import type { Origin } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import { listed } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import { canonicalPeer, canonicalPrefix } from '../address.ts';
import type { BgpCode } from '../catalogue.ts';
import { generatorOf } from '../generator.ts';
import type { Outcome } from '../groups.ts';
import type { Neighbor, Router } from '../merge/merged.ts';
import { advertisedTo, neighborsOf } from '../peers.ts';
import { rawTextAbout } from '../raw-text.ts';
import { familiesOf } from '../validate/entries.ts';
import { neighborName, reportAt, routerName } from '../wording.ts';

// `forEachMerge` puts "On node a, " before each message, so they start in lower case.

function reportFirst(code: BgpCode, [origin, ...related]: readonly Origin[], message: string): Finding[] {
  return origin ? [reportAt(code, origin, message, { related })] : [];
}

function sentTo(neighbors: readonly Neighbor[]): Set<string> {
  return new Set(neighbors.flatMap(advertisedTo).map(({ value }) => canonicalPrefix(value)));
}

export function checkModeAll({ merged }: Outcome): Finding[] {
  return merged.routers.flatMap((router) => router.neighbors.flatMap((neighbor) => missedByModeAll(router, neighbor)));
}

function missedByModeAll(router: Router, neighbor: Neighbor): Finding[] {
  const entries = neighbor.entries.filter(({ advertiseAll }) => advertiseAll);
  if (entries.length === 0) return [];
  const sent = sentTo([neighbor]);
  const missed = router.prefixes.filter(
    ({ value }) => familiesOf(neighbor.family).includes(value.family) && !sent.has(canonicalPrefix(value)),
  );
  const effect =
    missed.length > 0 ? `does not advertise ${listed(missed.map(({ value }) => value.text))}` : 'adds nothing';
  const message = `"mode: all" for ${neighborName(neighbor)} ${effect}. It covers only the prefixes of its own router entry: not other entries', and not learned routes.`;
  const related = missed.flatMap(({ origins }) => origins);
  return entries
    .filter(({ advertised }) => missed.length > 0 || advertised.length === 0)
    .flatMap(({ advertiseAll }) =>
      advertiseAll ? [reportAt('bgp/mode-all-is-local', advertiseAll, message, { related })] : [],
    );
}

export function checkPrefixesAdvertised(outcome: Outcome): Finding[] {
  const { routers } = outcome.merged;
  if (outcome.unread || neighborsOf(outcome).some(({ peer }) => rawTextAbout(outcome, peer))) return [];
  return routers.flatMap((router) => {
    const importers = routers.filter(({ imports }) => imports.some(({ value }) => value === (router.vrf || 'default')));
    const outlets = [router, ...importers];
    // An L3 VNI sends all of its router's prefixes as EVPN routes.
    if (outlets.some(({ evpn }) => evpn?.l3vni)) return [];
    const sent = sentTo(outlets.flatMap(({ neighbors }) => neighbors));
    return router.prefixes
      .filter(({ value }) => !sent.has(canonicalPrefix(value)))
      .flatMap(({ value, origins }) => {
        const message = `${routerName(router.vrf)} has ${value.text}, but no neighbour's toAdvertise allows it.`;
        return reportFirst(
          'bgp/prefix-never-advertised',
          origins.filter(({ object }) => !generatorOf(object)),
          message,
        );
      });
  });
}

export function checkGracefulRestart(outcome: Outcome): Finding[] {
  return neighborsOf(outcome).flatMap((neighbor) => {
    const settings = neighbor.entries.map(({ gracefulRestart }) => gracefulRestart);
    const [on, off] = [settings.find(({ value }) => value), settings.find(({ value }) => !value)];
    if (!on || !off) return [];
    const order =
      on.field.object === off.field.object
        ? 'The first entry decides.'
        : 'The daemon takes whichever it reads first, which can change at any reconcile.';
    const message = `${describeObject(on.field.object)} enables graceful restart for ${neighborName(neighbor)}, but an entry of ${describeObject(off.field.object)} does not. ${order}`;
    return reportFirst('bgp/graceful-restart-disagreement', [off.field, on.field], message);
  });
}

export function checkAddressSpellings({ merged }: Outcome): Finding[] {
  return merged.routers
    .flatMap(({ neighbors }) => [...groupBy(neighbors, ({ peer }) => canonicalPeer(peer)).values()])
    .filter((spellings) => spellings.length > 1)
    .flatMap((spellings) => {
      const message = `${listed(spellings.map(({ peer }) => peer))} are one address, but frr-k8s does not merge their entries. Use one spelling.`;
      return reportFirst(
        'bgp/address-spelled-twice',
        spellings.flatMap(({ origins }) => origins),
        message,
      );
    });
}

export function checkDefaultVrf({ merged: { routers } }: Outcome): Finding[] {
  const fieldsOf = (name: string): Origin[] =>
    routers
      .filter(({ vrf }) => vrf === name)
      .flatMap(({ entries }) => entries.map(({ field }) => (name ? field.at('vrf') : field)));
  const [named, unnamed] = [fieldsOf('default'), fieldsOf('')];
  if (named.length === 0 || unnamed.length === 0) return [];
  const message =
    '"vrf: default" makes a second router beside the one with no vrf, and the two are not merged. Leave vrf out.';
  return reportFirst('bgp/vrf-named-default', [...named, ...unnamed], message);
}

export function checkEvpnNeighbors({ merged }: Outcome): Finding[] {
  return merged.routers
    .flatMap(({ evpn, neighbors }) => (evpn ? [] : neighbors))
    .flatMap((neighbor) => {
      const effect = neighbor.unicast.length > 0 ? 'is not activated for EVPN' : 'is activated for nothing';
      const message = `${neighborName(neighbor)} ${effect}, as its router has no evpn. Add "evpn: {}" to the router.`;
      return reportFirst('bgp/evpn-neighbor-inactive', neighbor.evpn, message);
    });
}

export function checkVniProperties({ merged }: Outcome): Finding[] {
  return merged.routers
    .flatMap(({ evpn }) => (evpn && !evpn.advertiseVnis ? evpn.l2vnis : []))
    .filter(({ rd, importTargets, exportTargets }) => rd || importTargets.length + exportTargets.length > 0)
    .flatMap(({ value, origins }) =>
      reportFirst(
        'bgp/frr-will-refuse',
        origins,
        `FRR refuses the rd and route targets of VNI ${value} without "advertiseVNIs: All".`,
      ),
    );
}
