import type { FieldPath } from '../../../../common/field.ts';
import { Budget } from '../../../model/budget.ts';
import { type Problem, Refusal, rulePath } from '../problems.ts';
import type { DesignSpec } from '../schema.ts';

const MAX_HOSTS = 100;
const MAX_RULE_MATCHES = 256;
/** For one host, with the matches that are added to keep the order or to express `not`. */
const MAX_MATCHES = 1024;
const MAX_ENTRIES = 4096;
const MAX_COMPARISONS = 3_000_000;
/** Kubernetes allows 256 KiB for all annotations, and `kubectl apply` keeps a second copy of them. */
const MAX_ANNOTATION_BYTES = 100_000;

const RULES = ['spec', 'rules'];

function tooLarge(path: FieldPath, message: string): Problem {
  return { code: 'design/too-large', path, message };
}

/** What can be refused before any work is done. */
export function sizeProblem({ hosts, rules }: DesignSpec): Problem | undefined {
  if (hosts.length > MAX_HOSTS) return tooLarge(['spec', 'hosts'], `A design may have ${MAX_HOSTS} hosts.`);
  return rules.length > MAX_MATCHES ? tooLarge(RULES, `A design may have ${MAX_MATCHES} rules.`) : undefined;
}

export function annotationProblem(text: string): Problem | undefined {
  const message = `The design is larger than the ${MAX_ANNOTATION_BYTES / 1000} kB that its annotations may hold.`;
  return Buffer.byteLength(text) > MAX_ANNOTATION_BYTES ? tooLarge(['spec'], message) : undefined;
}

export function limitRuleMatches(count: number, rule: number): void {
  if (count <= MAX_RULE_MATCHES) return;
  const message = `The condition expands to more than ${MAX_RULE_MATCHES} matches, the limit for one rule: each any inside an all multiplies them. Test fewer alternatives, or use a regex.`;
  throw new Refusal(tooLarge(rulePath(rule, 'when'), message));
}

export function limitMatches(count: number): void {
  if (count <= MAX_MATCHES) return;
  const message = `The rules expand to more than ${MAX_MATCHES} matches, the limit for one host. Use fewer any and not conditions.`;
  throw new Refusal(tooLarge(RULES, message));
}

export function limitEntries(count: number): void {
  if (count <= MAX_ENTRIES) return;
  throw new Refusal(tooLarge(RULES, `Over all hosts the rules come to more than ${MAX_ENTRIES} routes, the limit.`));
}

/** Bounds one translation, whose conditions may take long to compare even where few matches come of it. */
export class Work {
  readonly #budget = new Budget(MAX_COMPARISONS);

  /** Charges for comparing each term of one match with each of another. */
  compare(a: readonly unknown[], b: readonly unknown[]): void {
    if (this.#budget.spend((a.length + 1) * (b.length + 1))) return;
    const message = `Compiling takes more than ${MAX_COMPARISONS.toLocaleString('en')} comparisons of conditions, the limit. Use fewer any and not conditions.`;
    throw new Refusal(tooLarge(RULES, message));
  }
}
