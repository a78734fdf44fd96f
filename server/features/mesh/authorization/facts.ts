// What a proxy knows of a request. A part is a question that can be asked of it, not a value, so that one evaluator
// serves a trace, where a part may be unknown, and a plan, which tries every value that makes a difference.
import type { Origin } from '../../../../common/field.ts';

/** Why a question has no answer. */
export interface Doubt {
  /** `CONDITIONAL` where the sender or a provider decides, and `UNKNOWN` where something is not in view. */
  readonly status: 'CONDITIONAL' | 'UNKNOWN';
  /** It completes "That depends on …". */
  readonly about: string;
  readonly origin?: Origin | undefined;
}

export type Truth = boolean | Doubt;

/** Whether a part of the request has a value that fits. One that is absent has none, and a claim may have several. */
export type Fact = (fits: (value: string) => boolean) => Truth;

/** May put a guess in a doubt's place. The same doubt and question must get the same guess. */
export type Guess = (doubt: Doubt, question: string) => Truth;

export const NO_GUESS: Guess = (doubt) => doubt;

export const ABSENT: Fact = () => false;

export function known(value: string | undefined): Fact {
  return value === undefined ? ABSENT : (fits) => fits(value);
}

export function open(doubt: Doubt): Fact {
  return () => doubt;
}

/** One of these values, such as the address of one of a gateway's pods. */
export function anyOf(values: readonly string[], doubt: Doubt): Fact {
  return (fits) => {
    const answers = new Set(values.map(fits));
    return answers.size === 1 ? answers.has(true) : doubt;
  };
}

export function mapped(fact: Fact, change: (value: string) => string): Fact {
  return (fits) => fact((value) => fits(change(value)));
}

export function isPresent(fact: Fact): Truth {
  return fact(() => true);
}

/** Undefined where it is absent or not known. */
export function knownValue(fact: Fact): string | undefined {
  const seen: string[] = [];
  return fact((value) => seen.push(value) > 0) === true && seen.length === 1 ? seen[0] : undefined;
}

export function isDoubt(truth: Truth | undefined): truth is Doubt {
  return typeof truth === 'object';
}

export function not(truth: Truth): Truth {
  return isDoubt(truth) ? truth : !truth;
}

/** A doubt counts only where no item gives a plain yes. */
export function some<Item>(items: readonly Item[], holds: (item: Item) => Truth): Truth {
  let doubt: Doubt | undefined;
  for (const item of items) {
    const truth = holds(item);
    if (truth === true) return true;
    if (truth && doubt?.status !== 'UNKNOWN') doubt = truth;
  }
  return doubt ?? false;
}

export function every<Item>(items: readonly Item[], holds: (item: Item) => Truth): Truth {
  return not(some(items, (item) => not(holds(item))));
}

/** `second` is asked only if it can matter. */
export function both(first: Truth, second: () => Truth): Truth {
  return first && every([first, second()], (it) => it);
}
