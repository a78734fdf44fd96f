import { perObject } from '../../common/collections.ts';
import type { KindId, KubeObject } from '../../common/object.ts';
import { byBytes } from '../../common/text.ts';
import { type Finding, identityOf } from './findings.ts';
import { requireHeap } from './heap.ts';
import { derive, deriveInUnits } from './snapshot/derive.ts';
import { type Snapshot, snapshotReads } from './snapshot/snapshot.ts';
import { inTurn, type Work } from './work.ts';

/** A check runs in units, such as a namespace or a host. Each unit's findings are remembered until its inputs change. */
export interface Check {
  readonly units: (snapshot: Snapshot) => readonly string[];
  readonly run: (snapshot: Snapshot, unit: string) => readonly Finding[];
  /**
   * The units that a draft can affect, or undefined for all. It is worth having where there are thousands of units,
   * since confirming that each remembered result still holds would cost more than the draft itself. `hasFindings` is about
   * the state before it.
   */
  readonly unitsReached?: (
    before: Snapshot,
    after: Snapshot,
    hasFindings: (unit: string) => boolean,
  ) => readonly string[] | undefined;
  /** Where a unit can take long: does the bulk of it beforehand, in smaller units whose results are remembered. */
  readonly prepare?: (snapshot: Snapshot) => Work<unknown>;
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

/** Leaves `runChecks` only the joining of remembered results. */
export function* preparingChecks(checks: readonly Check[], snapshot: Snapshot): Work {
  for (const check of checks) yield* runnerOf(check).preparing(snapshot);
}

export function runChecksIn(checks: readonly Check[], snapshot: Snapshot, unit: string): Finding[] {
  return checks.flatMap((check) => runnerOf(check).inUnit(snapshot, unit));
}

/** Holds only the units that have findings. */
type ByUnit = ReadonlyMap<string, readonly Finding[]>;

const runnerOf = perObject(({ units, run, unitsReached, prepare }: Check) => {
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

  const byUnit = deriveInUnits((snapshot) => updated(new Map(), snapshot, units(snapshot)));

  const reachedBy = perObject((snapshot: Snapshot): readonly string[] | undefined => {
    const base = snapshot.beforeDraft();
    return base === snapshot ? undefined : unitsReached?.(base, snapshot, (unit) => byUnit(base).has(unit));
  });

  const fromBase = perObject((snapshot: Snapshot) => {
    const reached = reachedBy(snapshot);
    return joined(reached ? updated(byUnit(snapshot.beforeDraft()), snapshot, reached) : byUnit(snapshot));
  });
  const inAll = (snapshot: Snapshot): readonly Finding[] =>
    unitsReached ? snapshotReads.read(snapshot, fromBase) : joined(byUnit(snapshot));

  function* preparing(snapshot: Snapshot): Work {
    if (prepare) yield* prepare(snapshot);
    if (unitsReached && snapshot.beforeDraft() !== snapshot) yield* preparing(snapshot.beforeDraft());
    const reached = reachedBy(snapshot);
    if (reached || !(yield* byUnit.isRemembered(snapshot)))
      yield* inTurn(reached ?? units(snapshot), (unit) => inUnit(snapshot, unit));
    inAll(snapshot);
    yield;
  }

  return { inUnit, inAll, preparing };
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
