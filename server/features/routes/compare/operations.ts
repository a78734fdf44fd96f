// The methods and paths of some requests, in the words of the policies that tell them apart.
import { groupBy } from '../../../../common/collections.ts';
import { listed, sortedUnique } from '../../../../common/text.ts';
import { fitsPath, fitsText } from '../../mesh/authorization/patterns.ts';
import type { Way } from '../trace/checkpoints.ts';
import { rewritePath } from '../trace/edits.ts';
import { normalizedPath } from '../trace/paths.ts';
import { testsAt, testsOn } from './telling-parts.ts';

/** The methods, or the paths, that fit just these patterns. Equal ones are the same object. */
type Region = readonly string[];

/** For each region of methods, those of the paths. */
export type OperationSet = ReadonlyMap<Region, ReadonlySet<Region>>;

/** Each of the methods with each of the paths. */
export interface Block {
  readonly methods: readonly Region[];
  readonly paths: readonly Region[];
}

export class Operations {
  readonly #methods: Regions;
  readonly #paths: Regions;

  constructor(ways: readonly Way[]) {
    const methods = testsOn(ways).flatMap(({ attribute, values }) => (attribute === 'method' ? values : []));
    this.#methods = new Regions('method', (method) => methods.filter((it) => fitsText(it, method)));
    this.#paths = new Regions('path', (path) => ways.flatMap((way) => patternsOnWay(way, path)));
  }

  /** To be asked for all the requests of a class, since "any path but …" goes by those that there are. */
  blockOf(methods: readonly string[], paths: readonly string[]): Block {
    return { methods: this.#methods.of(methods), paths: this.#paths.of(paths) };
  }

  /** Whether they hold all the requests of the class between them. */
  areAll(...sets: OperationSet[]): boolean {
    const blocks = sets.flatMap((set) => [...set].map(([method, paths]) => ({ methods: [method], paths: [...paths] })));
    return this.describe(unionOf(blocks)) === '';
  }

  hasMethod(set: OperationSet, method: string): boolean {
    return [...set.keys()].some((region) => this.#methods.holds(region, method));
  }

  /** `DELETE to any path, plus GET and PUT to /a/*`. Empty for all the requests of the class. */
  describe(set: OperationSet): string {
    const byPaths = groupBy(set, ([, paths]) => this.#paths.describe(paths));
    const clauses = [...byPaths].map(([paths, alike]) => {
      const methods = this.#methods.describe(new Set(alike.map(([region]) => region)));
      if (!paths) return methods && byPaths.size > 1 ? `${methods} to any path` : methods;
      return `${methods || 'any method'} to ${paths}`;
    });
    return sortedUnique(clauses).join(', plus ');
  }
}

export function unionOf(blocks: readonly Block[]): OperationSet {
  const set = new Map<Region, Set<Region>>();
  for (const { methods, paths } of blocks)
    for (const method of methods) {
      const own = set.get(method) ?? new Set();
      for (const path of paths) own.add(path);
      set.set(method, own);
    }
  return set;
}

export function remainderOf(set: OperationSet, taken: OperationSet): OperationSet {
  const rest = [...set].map(([method, paths]) => ({
    methods: [method],
    paths: [...paths].filter((path) => !taken.get(method)?.has(path)),
  }));
  return unionOf(rest.filter(({ paths }) => paths.length > 0));
}

class Regions {
  readonly #noun: string;
  readonly #patternsFor: (value: string) => string[];
  readonly #byValue = new Map<string, Region>();
  readonly #all = new Map<string, Region>();

  constructor(noun: string, patternsFor: (value: string) => string[]) {
    this.#noun = noun;
    this.#patternsFor = patternsFor;
  }

  of(values: readonly string[]): Region[] {
    return [...new Set(values.map((value) => this.#byValue.get(value) ?? this.#add(value)))];
  }

  holds(region: Region, value: string): boolean {
    return `${region}` === `${this.#patternsOf(value)}`;
  }

  /** A region is named only where it fares otherwise than the wider ones around it. Empty for them all. */
  describe(some: ReadonlySet<Region>): string {
    const all = [...this.#all.values()];
    if (some.size === all.length) return '';
    const turns = all.flatMap((region) => {
      const wider = all.filter((it) => isWider(it, region));
      const nearest = wider.filter((it) => !wider.some((other) => isWider(it, other)));
      if (some.has(region) === nearest.some((it) => some.has(it))) return [];
      const entry = wider.some((it) => some.has(it)) ? 'again' : 'in';
      return { role: some.has(region) ? entry : 'out', name: this.#nameOf(region, wider) };
    });
    const [taken, spared, again] = ['in', 'out', 'again'].map((wanted) =>
      listed(sortedUnique(turns.flatMap(({ role, name }) => (role === wanted ? name : []))), 'and', Infinity),
    );
    return `${taken}${spared && ` except ${spared}`}${again && ` (but with ${again})`}`;
  }

  #nameOf(region: Region, wider: readonly Region[]): string {
    if (region.length === 0) return `any ${this.#noun}`;
    const own = region.filter((pattern) => !wider.some((it) => it.includes(pattern)));
    return own.toSorted((a, b) => b.length - a.length)[0] ?? region.join(' that is also ');
  }

  #patternsOf(value: string): string[] {
    return sortedUnique(this.#patternsFor(value)).filter((it) => it !== '*');
  }

  #add(value: string): Region {
    const patterns = this.#patternsOf(value);
    const region = this.#all.get(JSON.stringify(patterns)) ?? patterns;
    this.#all.set(JSON.stringify(patterns), region);
    this.#byValue.set(value, region);
    return region;
  }
}

function isWider(region: Region, than: Region): boolean {
  return region.length < than.length && region.every((pattern) => than.includes(pattern));
}

/** Each proxy's policies see the path as it arrives there. */
function patternsOnWay({ legs }: Way, sent: string): string[] {
  let path = sent;
  return legs.flatMap((leg) => {
    if (leg.type === 'normalize') path = normalizedPath(path, leg.mode);
    if (leg.type === 'edit')
      for (const edit of leg.edits) if (edit.type === 'path') path = rewritePath(path, edit.rewrite, leg.match);
    return testsAt(leg).flatMap(({ attribute, values }) =>
      attribute === 'path' ? values.filter((it) => fitsPath(it, path)) : [],
    );
  });
}
