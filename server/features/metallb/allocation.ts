import { groupBy } from '../../../common/collections.ts';
import { Field, type Origin } from '../../../common/field.ts';
import {
  describeObject,
  type KubeObject,
  type Labels,
  namespacedName,
  namespaceOf,
  refOf,
} from '../../../common/object.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../model/kube/placeholders.ts';
import { labelsOfNamespace } from '../../model/kube/selector.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { canonicalAddress, FAMILY_NAMES, type IpFamily, type Prefix } from '../bgp/address.ts';
import { speakerOf } from '../bgp/speaker.ts';
import { autoAssigns, capacityOf, entryHolding, type Pool } from './objects/pool.ts';
import { anySelects } from './objects/reading.ts';
import { isBuggy } from './ranges.ts';
import { isLoadBalancer, type Request, requestOf, whyCannotShare } from './request.ts';
import { setupOf, usesMetalLb } from './setup.ts';

/** The GraphQL schema describes each. */
export const ADDRESS_SOURCES = ['ASSIGNED', 'REQUESTED', 'POOL', 'NONE'] as const;

/** Why a Service gets no address. */
export interface Denial {
  readonly clause: string;
  readonly origin: Origin;
  readonly related?: Origin;
  readonly isOutsidePools?: true;
}

/** What MetalLB's controller gives one Service. */
export interface Allocation {
  readonly request: Request;
  readonly source: (typeof ADDRESS_SOURCES)[number];
  /** Empty for `POOL`, where the order in which Services arrive decides. */
  readonly addresses: readonly Prefix[];
  /** Its pool or, where several rank alike, each that it may be. */
  readonly pools: readonly Pool[];
  readonly denial?: Denial;
}

const balancersOf = derive((snapshot: Snapshot): readonly KubeObject[] => {
  if (!usesMetalLb(snapshot)) return [];
  const { loadBalancerClass } = speakerOf(snapshot);
  const hasClass = (service: KubeObject): boolean =>
    (Field.of(service, 'spec', 'loadBalancerClass').text() || undefined) === loadBalancerClass;
  return snapshot.list(Kind.Service).filter((service) => isLoadBalancer(service) && hasClass(service));
});

/** For each of MetalLB's Services, by `namespace/name` and in that order. */
export const allocationsOf = derive((snapshot: Snapshot): ReadonlyMap<string, Allocation> => {
  const requests = balancersOf(snapshot).map(requestOf);
  if (requests.length === 0) return new Map();
  const { pools } = setupOf(snapshot);
  const bySelector = pools.some(({ allocation }) => allocation?.namespaceSelectors.length);
  const ledger = new Ledger(pools, bySelector ? namespaceLabels(snapshot, requests) : new Map());
  // A Service keeps what it has, and one that names an address goes before one that takes any.
  const kept = requests.map((request) => ledger.keep(request, request.assigned));
  // Files have no status, but a Service that asked before the draft was there first.
  const stored = requests.map((request, index) => (kept[index] ? undefined : requestBeforeDraft(snapshot, request)));
  const earlier = requests.map((request, index) => {
    const asked = stored[index]?.addresses ?? [];
    if (asked.length === 0) return kept[index];
    return spelled(asked) === spelled(request.addresses) ? ledger.grant(request) : ledger.keep(request, asked);
  });
  const named = requests.map((request, index) => earlier[index] ?? ledger.grant(request));
  const wasAutomatic = ({ spec }: Pool): boolean => {
    const pool = snapshot.findBeforeDraft(refOf(spec.object));
    return !!pool && autoAssigns(pool);
  };
  return new Map(
    requests.map((request, index) => {
      // Turning autoAssign off takes no address back.
      const isAutomatic = (pool: Pool): boolean => pool.autoAssign || (!!stored[index] && wasAutomatic(pool));
      return [namespacedName(request.service), named[index] ?? ledger.choose(request, isAutomatic)];
    }),
  );
});

function requestBeforeDraft(snapshot: Snapshot, { service }: Request): Request | undefined {
  const stored = snapshot.findBeforeDraft(refOf(service));
  return stored && isLoadBalancer(stored) ? requestOf(stored) : undefined;
}

function spelled(addresses: readonly Prefix[]): string {
  return addresses.map(canonicalAddress).sort().join();
}

/** `203.0.113.10`, or `an address from pool public`. */
export function describeAddress({ addresses, pools }: Allocation): string {
  if (addresses.length > 0) return listed(addresses.map(canonicalAddress));
  return pools.length > 0
    ? `an address from pool ${listed(
        pools.map(({ name }) => name),
        'or',
      )}`
    : 'no address';
}

/** Undefined for a namespace whose object is not in view. */
type NamespaceLabels = ReadonlyMap<string, Labels | undefined>;

function namespaceLabels(snapshot: Snapshot, requests: readonly Request[]): NamespaceLabels {
  return new Map([
    ...requests.map(({ service }) => [namespaceOf(service), undefined] as const),
    ...snapshot.list(Kind.Namespace).map(({ metadata }) => [metadata.name, labelsOfNamespace(metadata)] as const),
  ]);
}

/** Hands out addresses, and remembers who has them. */
class Ledger {
  readonly #pools: readonly Pool[];
  readonly #namespaces: NamespaceLabels;
  readonly #holders = new Map<string, Request[]>();
  readonly #taken = new Map<string, bigint>();

  constructor(pools: readonly Pool[], namespaces: NamespaceLabels) {
    this.#pools = pools;
    this.#namespaces = namespaces;
  }

  keep(request: Request, assigned: readonly Prefix[]): Allocation | undefined {
    const { addresses } = request;
    if (assigned.length === 0 || (addresses.length > 0 && spelled(addresses) !== spelled(assigned))) return undefined;
    const allocation = this.#take(request, 'ASSIGNED', assigned);
    return allocation.denial ? undefined : allocation;
  }

  /** Undefined if it asks for no address. */
  grant(request: Request): Allocation | undefined {
    const { fault, field, addresses, families, settlesForOne } = request;
    if (fault) return denied(request, { clause: fault, origin: field });
    if (addresses.length === 0) return undefined;
    const asked = new Set(addresses.map(({ family }) => family));
    const isForeign = families.length > 0 && [...asked].some((family) => !families.includes(family));
    if (isForeign || asked.size < addresses.length || (asked.size < families.length && !settlesForOne))
      return denied(request, { clause: 'it must ask for one address of each of its IP families', origin: field });
    return this.#take(request, 'REQUESTED', addresses);
  }

  choose(request: Request, isAutomatic: (pool: Pool) => boolean): Allocation {
    const name = request.pool.text();
    const isOpen = request.isOpen || hasPlaceholder(name ?? '');
    const offered = this.#pools.filter((pool) =>
      name && !hasPlaceholder(name) ? pool.name === name : isOpen || isAutomatic(pool),
    );
    const fitting = offered.filter((pool) => !this.#whyNotFrom(pool, request, !name && !isOpen));
    const rankOf = ({ allocation }: Pool): number =>
      allocation ? Math.min(allocation.priority, Number.MAX_VALUE) : Number.POSITIVE_INFINITY;
    // Where the namespace's labels are not known, a pool of a lower rank may be the one.
    const best = Math.min(...fitting.filter((pool) => this.#admits(pool, request, true)).map(rankOf));
    const pools = fitting.filter((pool) => isOpen || rankOf(pool) <= best);
    const [pool, other] = pools;
    if (!pool) return denied(request, this.#whyNoPool(request, offered));
    const families = request.families.length > 0 ? request.families : pool.families.slice(0, 1);
    if (!other && !request.sharingKey) for (const family of families) this.#count(pool, family);
    return { request, source: 'POOL', addresses: [], pools };
  }

  #take(request: Request, source: Allocation['source'], addresses: readonly Prefix[]): Allocation {
    const origin = request.field;
    const holding = addresses.map((address) => this.#pools.find((pool) => entryHolding(pool, address)));
    const outside = addresses.find((_, index) => !holding[index]);
    const pool = outside ? this.#pools.find(({ isOpen }) => isOpen) : holding[0];
    if (!pool) {
      const clause = `it asks for ${outside?.text}, which is in no pool`;
      return denied(request, { clause, origin, isOutsidePools: true });
    }
    const refuse = (clause: string, related: Origin = pool.spec): Allocation =>
      denied(request, { clause, origin, related });
    const named = request.pool.text();
    const buggy = pool.avoidsBuggy && addresses.find(isBuggy);
    if (!outside && holding.some((other) => other !== pool)) return refuse('its addresses are in different pools');
    if (named && named !== pool.name && !outside && !hasPlaceholder(named))
      return refuse(`it asks for pool ${named}, but its address is in pool ${pool.name}`);
    if (buggy) return refuse(`avoidBuggyIPs of pool ${pool.name} bars ${buggy.text}`);
    if (this.#admits(pool, request, false) === false) return refuse(notAdmittedBy(pool));
    for (const address of addresses) {
      const rival = this.#holders.get(canonicalAddress(address))?.find((other) => whyCannotShare(request, other));
      if (!rival) continue;
      const claim = rival.assigned.length > 0 ? 'has' : 'also asks for';
      const clause = `${describeObject(rival.service)} ${claim} ${address.text}, and only one can have it, as ${whyCannotShare(request, rival)}`;
      return refuse(clause, rival.field);
    }
    for (const address of addresses) {
      const holders = this.#holders.get(canonicalAddress(address)) ?? [];
      if (holders.length === 0) this.#count(pool, address.family);
      this.#holders.set(canonicalAddress(address), [...holders, request]);
    }
    return { request, source, addresses, pools: [pool] };
  }

  #count(pool: Pool, family: IpFamily): void {
    const key = `${pool.name} ${family}`;
    this.#taken.set(key, (this.#taken.get(key) ?? 0n) + 1n);
  }

  /** Undefined where that depends on labels of a namespace that is not in view. */
  #admits({ allocation }: Pool, { service }: Request, isAutomatic: boolean): boolean | undefined {
    if (!allocation) return true;
    const { namespaces, namespaceSelectors, serviceSelectors } = allocation;
    if (!anySelects(serviceSelectors, service.metadata.labels)) return false;
    if (namespaces.includes(namespaceOf(service))) return true;
    if (namespaceSelectors.length === 0) return namespaces.length === 0;
    const labels = this.#namespaces.get(namespaceOf(service));
    if (!labels) return undefined;
    if (anySelects(namespaceSelectors, labels)) return true;
    // Selectors that match no namespace at all leave the pool open to those who ask for it.
    const matchesAny = [...this.#namespaces.values()].some((other) => other && anySelects(namespaceSelectors, other));
    return !isAutomatic && namespaces.length === 0 && !matchesAny;
  }

  #whyNotFrom(pool: Pool, request: Request, isAutomatic: boolean): string | undefined {
    if (this.#admits(pool, request, isAutomatic) === false) return notAdmittedBy(pool);
    if (pool.isOpen) return undefined;
    const { families, settlesForOne, sharingKey } = request;
    const hasRoom = (family: IpFamily): boolean =>
      capacityOf(pool, family) > (sharingKey ? 0n : (this.#taken.get(`${pool.name} ${family}`) ?? 0n));
    const wanted = families.length > 0 ? families : pool.families;
    const lacking = wanted.filter((family) => !hasRoom(family));
    const isEnough = families.length === 0 || settlesForOne ? lacking.length < wanted.length : lacking.length === 0;
    return isEnough
      ? undefined
      : `pool ${pool.name} has no free ${listed(
          lacking.map((it) => FAMILY_NAMES[it]),
          'or',
        )} address`;
  }

  #whyNoPool(request: Request, offered: readonly Pool[]): Denial {
    const name = request.pool.text();
    const origin = name ? request.pool : Field.of(request.service, 'spec', 'type');
    const reasons = offered.flatMap((pool) => this.#whyNotFrom(pool, request, !name) ?? []);
    if (reasons.length > 0) return { clause: listed(reasons, 'and', 3), origin };
    if (this.#pools.length === 0) return { clause: 'there is no IPAddressPool', origin };
    const hint = didYouMean(
      name ?? '',
      this.#pools.map((pool) => pool.name),
    ).replace(/^ D(.*)\?$/, ' (d$1?)');
    return { clause: name ? `there is no pool ${name}${hint}` : 'it names no pool, and none has autoAssign', origin };
  }
}

function denied(request: Request, denial: Denial): Allocation {
  return { request, source: 'NONE', addresses: [], pools: [], denial };
}

function notAdmittedBy({ name }: Pool): string {
  return `the serviceAllocation of pool ${name} does not admit it`;
}

/** The Services that have each address, in canonical form. */
export const allocationsByAddress = derive((snapshot: Snapshot): ReadonlyMap<string, readonly Allocation[]> => {
  const uses = [...allocationsOf(snapshot).values()].flatMap((allocation) =>
    allocation.addresses.map((address) => ({ address: canonicalAddress(address), allocation })),
  );
  const grouped = [...groupBy(uses, ({ address }) => address)];
  return new Map(grouped.map(([address, same]) => [address, same.map(({ allocation }) => allocation)]));
});
