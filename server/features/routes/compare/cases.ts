import type { Budget } from '../../../model/budget.ts';

/** A part of a request, by the values that it may have. The plainest comes first. */
export type Variable<Value> = readonly Value[];

/** The requests that have answered every question so far alike. */
export class Case {
  readonly #left: Map<Variable<unknown>, Variable<unknown>>;
  readonly #others: Case[];
  readonly #budget: Budget;

  constructor(others: Case[], budget: Budget, left = new Map<Variable<unknown>, Variable<unknown>>()) {
    this.#left = left;
    this.#others = others;
    this.#budget = budget;
  }

  /** The answer for the plainest value. The values that would answer otherwise become a case of their own. */
  ask<Value>(variable: Variable<Value>, fits: (value: Value) => boolean): boolean {
    const left = this.valuesOf(variable);
    this.#budget.spend(left.length);
    const answers = left.map(fits);
    const [answer = false] = answers;
    if (answers.includes(!answer)) {
      const giving = (wanted: boolean): Value[] => left.filter((_, index) => answers[index] === wanted);
      this.#others.push(new Case(this.#others, this.#budget, new Map(this.#left).set(variable, giving(!answer))));
      this.#left.set(variable, giving(answer));
    }
    return answer;
  }

  valuesOf<Value>(variable: Variable<Value>): Variable<Value> {
    return (this.#left.get(variable) as Variable<Value> | undefined) ?? variable;
  }

  /** Whether some question has told its values apart. */
  dependsOn(variable: Variable<unknown>): boolean {
    return this.#left.has(variable);
  }
}

const COST_OF_CASE = 50;

/**
 * Runs `look` once for each way in which its questions can be answered, until the budget is used up. So rules are
 * compared by the very code that judges one request, and only the parts that they ask about are varied.
 */
export function forEachCase(budget: Budget, look: (one: Case) => void): void {
  const cases: Case[] = [];
  cases.push(new Case(cases, budget));
  // An array's iterator sees what is added meanwhile.
  for (const one of cases) if (budget.spend(COST_OF_CASE)) look(one);
}
