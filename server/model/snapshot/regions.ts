// Every remembered result keeps its regions, so equal names and sets are shared: copies would be a third of the heap.
import { LRUCache } from 'lru-cache';
import { perObject } from '../../../common/collections.ts';
import type { KindId } from '../../../common/object.ts';

/** Names the parts of a source that an answer came from. A change to `Pod/shop` is also one to the whole, `Pod/*`. */
export type Regions = string | ReadonlySet<string>;

/** The region of a read that may depend on anything. */
export const ANY_CHANGE = '*';

/** Past this, regions give way to their wholes: a result about all namespaces would otherwise list thousands. */
const MAX_REGIONS = 64;
/** Requests can name any namespace and kind, so what is shared is bounded. */
const MAX_NAMES = 100_000;

const namesByKind = new Map<KindId, Map<string, string>>();
const wholeByName = new Map<string, string>();
const setsOfWholes = new LRUCache<string, ReadonlySet<string>>({ max: 1_000 });

/** With no namespace, the region is the whole kind. */
export function regionOf(kind: KindId, namespace = '*'): string {
  const known = namesByKind.get(kind)?.get(namespace);
  if (known) return known;
  if (wholeByName.size >= MAX_NAMES) for (const map of [namesByKind, wholeByName]) map.clear();
  const name = `${kind}/${namespace}`;
  namesByKind.set(kind, (namesByKind.get(kind) ?? new Map()).set(namespace, name));
  wholeByName.set(name, namespace === '*' ? name : regionOf(kind));
  return name;
}

function wholeOf(region: string): string {
  return wholeByName.get(region) ?? region.replace(/\/.*/s, '/*');
}

const wholesOf = perObject((regions: ReadonlySet<string>) => new Set([...regions].map(wholeOf)));

export function regionsOf(reads: readonly { readonly regions: Regions }[]): ReadonlySet<string> {
  const parts = [...new Set(reads.map(({ regions }) => regions))];
  const union = unionOf(parts, MAX_REGIONS);
  if (union.size <= MAX_REGIONS)
    return (
      parts.find((part): part is ReadonlySet<string> => typeof part !== 'string' && part.size === union.size) ?? union
    );
  const wholes = unionOf(new Set(parts.map((part) => (typeof part === 'string' ? wholeOf(part) : wholesOf(part)))));
  const key = [...wholes].join();
  if (!setsOfWholes.has(key)) setsOfWholes.set(key, wholes);
  return setsOfWholes.get(key) ?? wholes;
}

/** Stops once it has more than `limit`. */
function unionOf(parts: Iterable<Regions>, limit = Infinity): ReadonlySet<string> {
  const union = new Set<string>();
  for (const part of parts) {
    if (typeof part === 'string') union.add(part);
    else for (const region of part) union.add(region);
    if (union.size > limit) break;
  }
  return union;
}

/** Whether any change to `inner` is one to `outer`. */
export function encloses(outer: Regions, inner: Regions): boolean {
  if (outer === inner) return true;
  const has = (region: string): boolean => (typeof outer === 'string' ? outer === region : outer.has(region));
  return (typeof inner === 'string' ? [inner] : [...inner]).every((region) => has(region) || has(wholeOf(region)));
}

export function overlap(regions: Regions, others: ReadonlySet<string>): boolean {
  if (typeof regions === 'string') return others.has(regions);
  const [smaller, larger] = regions.size < others.size ? [regions, others] : [others, regions];
  for (const region of smaller) {
    if (larger.has(region)) return true;
  }
  return false;
}
