import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import type { Finding } from '../../../model/findings.ts';
import { IP_FAMILIES, type IpFamily, type Prefix, parseAddress } from '../../bgp/address.ts';
import { flag, integer, list, MAX_UINT32, map, text } from '../../bgp/validate/shapes.ts';
import { quoted } from '../../bgp/wording.ts';
import { holds, parseRange, type Range, sizeOf } from '../ranges.ts';
import { faultAt, holdsVariable, type Read, Reading, SELECTORS, type Selectors } from './reading.ts';

export interface Entry extends Range {
  readonly field: Field;
}

/** Which Services may have a pool's addresses. */
export interface ServiceAllocation {
  readonly priority: number;
  readonly namespaces: readonly string[];
  readonly namespaceSelectors: Selectors;
  readonly serviceSelectors: Selectors;
}

export interface Pool extends Read {
  readonly entries: readonly Entry[];
  /** It has a variable, so it may hold any address. */
  readonly isOpen: boolean;
  readonly families: readonly IpFamily[];
  readonly autoAssign: boolean;
  readonly avoidsBuggy: boolean;
  readonly allocation: ServiceAllocation | undefined;
}

const SHAPE = map({
  addresses: list(text),
  autoAssign: flag,
  avoidBuggyIPs: flag,
  serviceAllocation: map({
    priority: integer(-MAX_UINT32, MAX_UINT32),
    namespaces: list(text),
    namespaceSelectors: SELECTORS,
    serviceSelectors: SELECTORS,
  }),
});

export const readPool = perObject((object: KubeObject): Pool => {
  const reading = new Reading(object, 'metallb/invalid-pool', SHAPE);
  const { spec } = reading;
  const addresses = spec.at('addresses');
  if (!addresses.exists || `${addresses.value}` === '') reading.fault(addresses, 'there are no addresses.');
  const entries = addresses.items().flatMap((field) => readEntry(field, reading) ?? []);
  const allocation = readAllocation(spec.at('serviceAllocation'), reading);
  return {
    ...reading.result(),
    entries,
    isOpen: holdsVariable(object),
    families: IP_FAMILIES.filter((family) => entries.some((entry) => entry.family === family)),
    autoAssign: autoAssigns(spec.object),
    avoidsBuggy: spec.at('avoidBuggyIPs').boolean() ?? false,
    allocation,
  };
});

function readEntry(field: Field, reading: Reading): Entry | undefined {
  const written = field.text();
  if (written === undefined) return undefined;
  const range = parseRange(written);
  if (range && range.first <= range.last) return { ...range, field };
  const address = parseAddress(written);
  const hint = address ? ` For one address, write ${written}/${address.length}.` : '';
  reading.fault(field, `${quoted(written)} ${range ? 'runs backwards' : 'is neither a CIDR nor FIRST-LAST'}.${hint}`);
  return undefined;
}

function readAllocation(field: Field, reading: Reading): ServiceAllocation | undefined {
  if (!field.exists) return undefined;
  reading.refuseRepeats(field.at('namespaces'));
  return {
    priority: field.at('priority').number() || Number.POSITIVE_INFINITY,
    namespaces: field.at('namespaces').texts(),
    namespaceSelectors: reading.selectors(field.at('namespaceSelectors')),
    serviceSelectors: reading.selectors(field.at('serviceSelectors')),
  };
}

export function entryHolding({ entries }: Pool, address: Prefix): Entry | undefined {
  return entries.find((entry) => holds(entry, address));
}

/** How many addresses it can hand out. */
export function capacityOf({ entries, avoidsBuggy }: Pool, family?: IpFamily): bigint {
  const ofFamily = entries.filter((entry) => !family || entry.family === family);
  return ofFamily.reduce((sum, entry) => sum + sizeOf(entry, avoidsBuggy), 0n);
}

export function overlapsAmong(pools: readonly Pool[]): Finding[] {
  return IP_FAMILIES.flatMap((family) => {
    const entries = pools.flatMap((pool) => pool.entries).filter((entry) => entry.family === family);
    let furthest: Entry | undefined;
    return entries
      .sort((a, b) => Number(a.first - b.first))
      .flatMap((entry) => {
        const earlier = furthest;
        if (!earlier || entry.last > earlier.last) furthest = entry;
        if (!earlier || entry.first > earlier.last) return [];
        const owner = earlier.field.object === entry.field.object ? '' : ` of ${describeObject(earlier.field.object)}`;
        const clause = `${quoted(entry.field.value)} overlaps ${quoted(earlier.field.value)}${owner}.`;
        return faultAt('metallb/pool-overlap', entry.field, clause, earlier.field);
      });
  });
}

export function autoAssigns(pool: KubeObject): boolean {
  return Field.of(pool, 'spec', 'autoAssign').boolean() ?? true;
}
