import { uniqueBy } from '../../../../common/collections.ts';
import type { Interceptor } from '../table/interceptor.ts';
import type { Trace } from '../trace/types.ts';
import { type RangeChange, rangeChangesOf } from './range-changes.ts';

/** How what a request meets on its way differs between two traces. */
export interface Interception {
  readonly gained: readonly Interceptor[];
  readonly lost: readonly Interceptor[];
  /** Guards with nothing in their place that could do their job. They are among `lost`. */
  readonly unguarded: readonly Interceptor[];
  /** Both sides of each are among `lost` and `gained`. */
  readonly rangeChanges: readonly RangeChange[];
}

export function interceptionOf(before: Trace, after: Trace): Interception {
  const [old, now] = [interceptorsOf(before), interceptorsOf(after)];
  const [gained, lost] = [onlyIn(now, old), onlyIn(old, now)];
  const mayBeReplaced = gained.some(({ opaque, guard }) => opaque && !guard) || after.backends.length === 0;
  const unguarded = lost.filter(({ guard }) => guard && !mayBeReplaced && !now.some((it) => it.guard === guard));
  // What is left of a guard that now admits everyone is nothing new.
  const isRemnant = ({ name, guard, opaque }: Interceptor): boolean =>
    !guard && !opaque && unguarded.some((it) => it.name === name);
  return { gained: gained.filter((it) => !isRemnant(it)), lost, unguarded, rangeChanges: rangeChangesOf(lost, gained) };
}

/** Whether the plan can say just what the coming or going of this interceptor means. */
export function isUnderstood({ unguarded, rangeChanges }: Interception, it: Interceptor): boolean {
  return unguarded.includes(it) || rangeChanges.some(({ was, is }) => it === was || it === is);
}

/** `gains the filter login`, `the annotation x changes`. */
export function describeInterception({ gained, lost }: Pick<Interception, 'gained' | 'lost'>): string[] {
  const isIn = (others: readonly Interceptor[], name: string): boolean => others.some((it) => it.name === name);
  const details = [
    ...gained.map(({ name }) => (isIn(lost, name) ? `${name} changes` : `gains ${name}`)),
    ...lost.filter(({ name }) => !isIn(gained, name)).map(({ name }) => `loses ${name}`),
  ];
  return [...new Set(details)];
}

function interceptorsOf({ endings }: Trace): Interceptor[] {
  return uniqueBy(
    endings.flatMap(({ interceptors }) => interceptors),
    ({ setting }) => setting,
  );
}

function onlyIn(some: readonly Interceptor[], others: readonly Interceptor[]): Interceptor[] {
  return some.filter(({ setting }) => !others.some((other) => other.setting === setting));
}
