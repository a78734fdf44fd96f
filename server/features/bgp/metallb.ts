// MetalLB's speakers write FRRConfigurations from its own objects. We do not predict them, so once a draft changes
// those objects, the stored configurations are no evidence of what follows.

import { uniqueBy, without } from '../../../common/collections.ts';
import { Field, type Origin } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, kindIdOf, refOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import { inGroup, Kind } from '../../model/kube/kinds.ts';
import { deriveSummary } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { covers, type Prefix, parseAddress } from './address.ts';
import { isMetalLbs } from './generator.ts';

/** One of MetalLB's inputs that the draft changes. */
export interface InputChange {
  readonly name: string;
  /** The addresses that may cease to be advertised. What is only added takes none away. */
  readonly withdraws: 'any' | readonly string[];
}

const PEER = 'BGPPeer.metallb.io';
export const METALLB_KINDS = [
  PEER,
  ...inGroup('metallb.io', 'IPAddressPool', 'AddressPool', 'BGPAdvertisement', 'Community', 'BFDProfile'),
];
const INPUT_KINDS = [...METALLB_KINDS, Kind.Service];

export const metalLbChanges = deriveSummary((snapshot: Snapshot): readonly InputChange[] => {
  if (snapshot.list(PEER).length === 0 && !snapshot.list(Kind.FrrConfiguration).some(isMetalLbs)) return [];
  const base = snapshot.beforeDraft();
  // Whole lists are read, even with no draft, so that `derive` sees what the answer depends on.
  const differing = INPUT_KINDS.flatMap((kind) => {
    const [was, is] = [base.list(kind), snapshot.list(kind)];
    return was === is ? [] : [...without(was, is), ...without(is, was)];
  });
  return uniqueBy(differing, keyOf).flatMap((object) => {
    const [before, after] = [base, snapshot].map((side) => side.find(refOf(object)));
    if (sameJson(inputOf(before), inputOf(after))) return [];
    return { name: describeObject(object), withdraws: before ? addressesAtStake(before) : [] };
  });
});

/** Why a route that these fields advertise may be withdrawn. It stays if a person's configuration has it too. */
export function whyMayWithdraw(
  changes: readonly InputChange[],
  route: Prefix,
  origins: readonly Origin[],
): string | undefined {
  if (!origins.every(({ object }) => isMetalLbs(object))) return undefined;
  const holds = (text: string): boolean => {
    const address = parseAddress(text);
    return !!address && covers(route, address);
  };
  return whyOutdated(changes.filter(({ withdraws }) => withdraws === 'any' || withdraws.some(holds)));
}

/** Why MetalLB's stored configurations may be out of date; undefined if none of its inputs change. */
export function whyOutdated(changes: readonly InputChange[]): string | undefined {
  if (changes.length === 0) return undefined;
  const names = listed(changes.map(({ name }) => name));
  return `The draft changes ${names}, and the FRRConfigurations that MetalLB then writes are not predicted.`;
}

/** What MetalLB reads of an object. Its advertisements select pools and Services by their labels. */
function inputOf(object: KubeObject | undefined): unknown {
  if (!object) return null;
  const { labels = {}, annotations = {} } = object.metadata;
  if (kindIdOf(object) !== Kind.Service) return [object.spec, labels];
  const {
    type,
    loadBalancerIP,
    loadBalancerClass,
    externalTrafficPolicy = 'Cluster',
  } = Field.of(object, 'spec').textMap();
  if (type !== 'LoadBalancer') return null;
  const requests = Object.entries(annotations).filter(([name]) => name.startsWith('metallb.'));
  return [loadBalancerIP, loadBalancerClass, externalTrafficPolicy, Object.fromEntries(requests)];
}

function addressesAtStake(input: KubeObject): InputChange['withdraws'] {
  if (kindIdOf(input) !== Kind.Service) return 'any';
  if (inputOf(input) === null) return [];
  const entries = Field.of(input, 'status', 'loadBalancer', 'ingress').items();
  return entries.length > 0 ? entries.flatMap((entry) => entry.at('ip').text() ?? []) : 'any';
}
