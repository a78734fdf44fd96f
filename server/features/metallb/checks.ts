import { groupBy } from '../../../common/collections.ts';
import { Field } from '../../../common/field.ts';
import { describeObject, type KindId, namespaceOf } from '../../../common/object.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { type Check, once } from '../../model/checks.ts';
import { type Finding, identityOf } from '../../model/findings.ts';
import { fixBySetting } from '../../model/fixes.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { formatSelector } from '../../model/kube/selector.ts';
import { isComplete } from '../../model/snapshot/coverage.ts';
import { isAbsent, mayBePlacedElsewhere } from '../../model/snapshot/presence.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { metalLbKeepsItsConfiguration, quoted } from '../bgp/wording.ts';
import { allocationsOf } from './allocation.ts';
import { announce } from './announcement.ts';
import { type MetalLbCode, report } from './catalogue.ts';
import { speakerNodesOf } from './nodes.ts';
import { anySelects, holdsVariable, type Read } from './objects/reading.ts';
import { METALLB_KINDS, type Setup, setupOf, usesMetalLb } from './setup.ts';

type Rule = (snapshot: Snapshot, setup: Setup) => Finding[];

const RULES: readonly Rule[] = [
  checkFaults,
  checkAddresses,
  checkAnnounced,
  checkPoolsAdvertised,
  checkPoolNames,
  checkPeerNames,
  checkNodesSelected,
  checkNamespaces,
  checkIgnoredFields,
];

export const metalLbChecks: readonly Check[] = RULES.map((rule) =>
  once((snapshot) => (usesMetalLb(snapshot) ? rule(snapshot, setupOf(snapshot)) : [])),
);

function checkFaults(snapshot: Snapshot, setup: Setup): Finding[] {
  const hits = [...groupBy(speakerNodesOf(snapshot), ({ profile }) => profile)].flatMap(([{ faults }, nodes]) =>
    faults.map((fault) => ({ fault, nodes })),
  );
  const dormant = [setup, ...setup.peers, ...setup.bgpAdvertisements].flatMap(({ faults }) =>
    faults.map((fault) => ({ fault, nodes: [] })),
  );
  return [...groupBy([...hits, ...dormant], ({ fault }) => identityOf(fault)).values()].map((same) => {
    const fault = same[0]?.fault as Finding;
    const names = same.flatMap(({ nodes }) => nodes.map(({ name }) => name)).sort();
    const effect = names.length > 0 ? metalLbKeepsItsConfiguration(names) : 'No known node is affected yet.';
    return { ...fault, message: `${fault.message} ${effect}` };
  });
}

/** Whether the pools and advertisements are all there and readable, so that what they lack is really lacking. */
function isWhole({ pools, faults, gaps }: Setup): boolean {
  return pools.length > 0 && faults.length === 0 && gaps.length === 0;
}

function checkAddresses(snapshot: Snapshot, setup: Setup): Finding[] {
  if (!isWhole(setup)) return [];
  return [...allocationsOf(snapshot).values()].flatMap(({ request, denial }) => {
    if (!denial) return [];
    const { clause, origin, related, isOutsidePools } = denial;
    return report(isOutsidePools ? 'metallb/address-outside-pools' : 'metallb/no-address', origin, {
      message: `${describeObject(request.service)} gets no address: ${clause}.`,
      related: related ? [related] : [],
    });
  });
}

function advertisedPools({ bgpAdvertisements, l2Advertisements }: Setup): Set<Read> {
  return new Set([...bgpAdvertisements, ...l2Advertisements].flatMap(({ pools }) => pools));
}

function checkAnnounced(snapshot: Snapshot, setup: Setup): Finding[] {
  if (!isWhole(setup) || speakerNodesOf(snapshot).some(({ standIn }) => standIn)) return [];
  const advertised = advertisedPools(setup);
  return [...allocationsOf(snapshot).values()]
    .filter(({ pools }) => pools.some((pool) => advertised.has(pool)))
    .flatMap((allocation) => {
      const { answer, summary, groups } = announce(snapshot, allocation, 'ALL');
      if (answer !== 'NO') return [];
      const { service } = allocation.request;
      return report('metallb/not-announced', Field.of(service, 'spec', 'type'), {
        message: `${describeObject(service)} cannot be reached from outside. ${summary}`,
        related: groups[0]?.origins ?? [],
      });
    });
}

function checkPoolsAdvertised(_: Snapshot, setup: Setup): Finding[] {
  const advertised = advertisedPools(setup);
  return (setup.gaps.every(({ object }) => object?.kind === 'IPAddressPool') ? setup.pools : [])
    .filter((pool) => !advertised.has(pool))
    .map(({ object, spec }) =>
      report('metallb/pool-not-advertised', spec, {
        message: `No BGPAdvertisement or L2Advertisement selects ${describeObject(object)}, so its addresses are handed out but never announced.`,
      }),
    );
}

function unknownNames(
  snapshot: Snapshot,
  code: MetalLbCode,
  list: Field,
  kind: KindId,
  known: readonly Read[],
): Finding[] {
  const names = known.map(({ name }) => name);
  return list.items().flatMap((field) => {
    const name = field.text();
    if (!name || names.includes(name) || !isAbsent(snapshot, kind, namespaceOf(field.object), name)) return [];
    const message = `${describeObject(field.object)} names ${quoted(name)}, but there is no such ${kind.split('.')[0]}.`;
    return report(code, field, { message: message + didYouMean(name, names), subject: name });
  });
}

function checkPoolNames(snapshot: Snapshot, setup: Setup): Finding[] {
  if (setup.pools.length === 0) return [];
  return [...setup.bgpAdvertisements, ...setup.l2Advertisements].flatMap(({ object, spec, pools }) => {
    const names = spec.at('ipAddressPools');
    if (pools.length > 0 || names.items().length > 0 || !isWhole(setup))
      return unknownNames(snapshot, 'metallb/unknown-pool', names, Kind.IpAddressPool, setup.pools);
    const message = `${describeObject(object)} selects no pool, as none has the labels that it asks for.`;
    return report('metallb/unknown-pool', spec.at('ipAddressPoolSelectors'), { message });
  });
}

function checkPeerNames(snapshot: Snapshot, { bgpAdvertisements, peers }: Setup): Finding[] {
  return bgpAdvertisements.flatMap(({ spec }) =>
    unknownNames(snapshot, 'metallb/unknown-peer', spec.at('peers'), Kind.BgpPeer, peers),
  );
}

function checkNodesSelected(snapshot: Snapshot, { peers, bgpAdvertisements, l2Advertisements }: Setup): Finding[] {
  const nodes = snapshot.list(Kind.Node);
  if (nodes.length === 0 || !isComplete(snapshot.coverage(Kind.Node))) return [];
  return [...peers, ...bgpAdvertisements, ...l2Advertisements]
    .filter(
      ({ object, nodeSelectors }) =>
        !holdsVariable(object) && !nodes.some(({ metadata }) => anySelects(nodeSelectors, metadata.labels)),
    )
    .map(({ object, spec, nodeSelectors }) =>
      report('metallb/selects-no-node', spec.at('nodeSelectors'), {
        message: `${describeObject(object)} selects no node. None has ${listed(nodeSelectors.map(formatSelector), 'or')}.`,
      }),
    );
}

function checkNamespaces(snapshot: Snapshot, { speaker: { daemonSet, namespace }, gaps }: Setup): Finding[] {
  // Another speaker may read the other namespace.
  if (!daemonSet || gaps.some(({ object }) => object?.kind === 'DaemonSet')) return [];
  return METALLB_KINDS.flatMap((kind) => snapshot.list(kind))
    .filter((object) => namespaceOf(object) !== namespace && !mayBePlacedElsewhere(snapshot, namespaceOf(object)))
    .map((object) =>
      report('metallb/wrong-namespace', Field.of(object, 'metadata', 'namespace'), {
        message: `${describeObject(object)} has no effect, as MetalLB reads only the namespace ${namespace}. Move it there.`,
        related: [Field.of(daemonSet)],
      }),
    );
}

function checkIgnoredFields(_: Snapshot, { speaker, peers }: Setup): Finding[] {
  if (speaker.backEnd !== 'frr-k8s') return [];
  const condition = speaker.daemonSet ? '' : ', which is its default back end';
  return peers
    .flatMap(({ spec }) => ['sourceAddress', 'localASN'].map((key) => ({ key, field: spec.at(key) })))
    .filter(({ field }) => field.value)
    .map(({ key, field }) =>
      report('metallb/ignored-field', field, {
        message: `${key} of ${describeObject(field.object)} has no effect: MetalLB does not pass it to frr-k8s${condition}.`,
        subject: key,
        fixes: fixBySetting(`Remove ${key}`, 'The session stays as it is.', [field, undefined]),
      }),
    );
}
