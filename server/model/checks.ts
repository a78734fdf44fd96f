import { perObject } from '../../common/collections.ts';
import type { KindId, KubeObject } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { type Finding, identityOf } from './findings.ts';
import { requireHeap } from './heap.ts';
import { derive } from './snapshot/derive.ts';
import { type Snapshot, snapshotReads } from './snapshot/snapshot.ts';

/** A check runs in units, such as a namespace or a host. Each unit's findings are remembered until its inputs change. */
export interface Check {
  readonly units: (snapshot: Snapshot) => readonly string[];
  readonly run: (snapshot: Snapshot, unit: string) => readonly Finding[];
  /**
   * The units that a draft can affect, or undefined for all. It is worth having where there are thousands of units,
   * since confirming that each remembered result still holds would cost more than the draft itself.
   */
  readonly unitsReached?: (before: Snapshot, after: Snapshot) => readonly string[] | undefined;
}

export type ObjectCheck = (snapshot: Snapshot, object: KubeObject) => Iterable<Finding>;

/** For work that cannot be split. */
export function once(run: (snapshot: Snapshot) => readonly Finding[]): Check {
  return { units: () => [''], run: (snapshot) => run(snapshot) };
}

/** Runs on each object of some kinds, a namespace at a time. */
export function onEach(kinds: readonly KindId[], checks: readonly ObjectCheck[]): Check {
  return {
    units: (snapshot) => [...new Set(kinds.flatMap((kind) => snapshot.namespacesWith(kind)))],
    run: (snapshot, namespace) =>
      kinds
        .flatMap((kind) => snapshot.list(kind, namespace))
        .flatMap((object) => checkObject(checks, snapshot, object)),
  };
}

export function checkObject(checks: readonly ObjectCheck[], snapshot: Snapshot, object: KubeObject): Finding[] {
  requireHeap();
  return checks.flatMap((check) => [...check(snapshot, object)]);
}

export function runChecks(checks: readonly Check[], snapshot: Snapshot): Finding[] {
  return checks.flatMap((check) => runnerOf(check).inAll(snapshot));
}

export function runChecksIn(checks: readonly Check[], snapshot: Snapshot, unit: string): Finding[] {
  return checks.flatMap((check) => runnerOf(check).inUnit(snapshot, unit));
}

/** Holds only the units that have findings. */
type ByUnit = ReadonlyMap<string, readonly Finding[]>;

const runnerOf = perObject(({ units, run, unitsReached }: Check) => {
  const inUnit = derive(run);

  function updated(earlier: ByUnit, snapshot: Snapshot, some: readonly string[]): ByUnit {
    const results = new Map(earlier);
    for (const unit of some) {
      const findings = inUnit(snapshot, unit);
      if (findings.length > 0) results.set(unit, findings);
      else results.delete(unit);
    }
    return results;
  }

  const byUnit = derive((snapshot) => updated(new Map(), snapshot, units(snapshot)));
  if (!unitsReached) return { inUnit, inAll: (snapshot: Snapshot) => joined(byUnit(snapshot)) };

  const fromBase = perObject((snapshot: Snapshot) => {
    const base = snapshot.beforeDraft();
    const reached = base === snapshot ? undefined : unitsReached(base, snapshot);
    return joined(reached ? updated(byUnit(base), snapshot, reached) : byUnit(snapshot));
  });
  return { inUnit, inAll: (snapshot: Snapshot) => snapshotReads.read(snapshot, fromBase) };
});

/** A fault that several units find, as on each host of one route, is reported by the first. */
const joined = perObject((results: ByUnit): readonly Finding[] => {
  const firstFoundIn = new Map<string, string>();
  return [...results]
    .sort(([a], [b]) => byBytes(a, b))
    .flatMap(([unit, findings]) =>
      findings.filter((finding) => {
        const place = placeOf(finding);
        if (!firstFoundIn.has(place)) firstFoundIn.set(place, unit);
        return firstFoundIn.get(place) === unit;
      }),
    );
});

export const placeOf = perObject((finding: Finding): string => `${identityOf(finding)} ${finding.origin.path}`);
