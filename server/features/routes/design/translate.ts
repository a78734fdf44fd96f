import { groupBy, uniqueBy } from '../../../model/collections.ts';
import { formatPath } from '../../../model/field.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { CLASS_ANNOTATION } from '../knative/names.ts';
import { describeCondition } from '../table/conditions.ts';
import { assertWithinLimit, type Branch, branchesOf } from './branches.ts';
import { FEATURES, featuresUsed } from './features.ts';
import { withoutNegations } from './negation.ts';
import { keepOrder } from './order.ts';
import { invalid, notSupported, type Problem, Refusal, rulePath } from './problems.ts';
import type { DesignSpec } from './schema.ts';
import type { Entry, Frame, Matching, Target, Writing } from './targets/target.ts';
import { TARGETS } from './targets/targets.ts';
import { subjectOf } from './terms.ts';
import { validateSpec } from './validate.ts';

export const MAX_HOSTS = 100;
const MAX_ENTRIES = 4096;

/** A design in its target's syntax. With problems, it is a best effort that serves only to compare two designs. */
export interface Translation {
  readonly frame: Frame;
  readonly entries: readonly Entry[];
  readonly problems: readonly Problem[];
}

export function translate(snapshot: Snapshot, namespace: string, spec: DesignSpec): Translation {
  const target = TARGETS[spec.target];
  const written = [...validateSpec(spec), ...unsupportedFeatures(spec, namespace)];
  const found: Problem[] = [];
  const writing: Writing = { snapshot, namespace, spec, report: (problem) => found.push(problem) };
  const frame = target.frame(writing);
  let entries: Entry[] = [];
  try {
    entries = entriesOf(writing, target, target.matching(frame.annotations?.[CLASS_ANNOTATION]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found.push(error.problem);
  }
  // What follows from a rule that is already refused would only be noise.
  const refused = new Set(written.map(({ path }) => formatPath(path.slice(0, 3))));
  const further = found.filter(({ path }) => !refused.has(formatPath(path.slice(0, 3))));
  const problems = uniqueBy([...written, ...further], ({ path, message }) => formatPath(path) + message);
  return { frame, entries, problems };
}

function unsupportedFeatures(spec: DesignSpec, namespace: string): Problem[] {
  return [...featuresUsed(spec, namespace)]
    .filter(([feature]) => !TARGETS[spec.target].features.includes(feature))
    .map(([feature, path]) => notSupported(path, `The target ${spec.target} cannot ${FEATURES[feature]}.`));
}

function entriesOf(writing: Writing, target: Target, matching: Matching): Entry[] {
  const { rules, hosts } = writing.spec;
  if (hosts.length > MAX_HOSTS) {
    const message = `A design may have ${MAX_HOSTS} hosts.`;
    throw new Refusal({ code: 'design/too-large', path: ['spec', 'hosts'], message });
  }
  const branches: Branch[] = [];
  for (const [index, rule] of rules.entries()) {
    const ofRule = branchesOf(rule, index, matching.prefix);
    if (ofRule.length === 0) writing.report(invalid(rulePath(index), 'No request can meet this condition.'));
    if (rule.rewrite?.host && rule.to?.some(({ knativeService }) => knativeService)) {
      const message = 'A Knative Service is found by its own host, so the host cannot be rewritten to another.';
      writing.report(invalid(rulePath(index, 'rewrite', 'host'), message));
    }
    assertWithinLimit(branches.push(...ofRule));
  }

  const arranged = new Map<string, readonly Branch[]>();
  const entries: Entry[] = [];
  for (const host of target.listsPerHost ? hosts : [undefined]) {
    const serving = branches.filter(({ rule }) => host === undefined || (rules[rule]?.hosts?.includes(host) ?? true));
    const key = serving.map(({ rule }) => rule).join();
    const ready = arranged.get(key) ?? arrange(writing, target, matching, serving, host ?? hosts[0] ?? '*');
    arranged.set(key, ready);
    if (entries.push(...target.entries(writing, ready, host)) > MAX_ENTRIES) {
      const message = `Over all hosts the rules come to more than ${MAX_ENTRIES} routes, which is the limit.`;
      throw new Refusal({ code: 'design/too-large', path: ['spec', 'rules'], message });
    }
  }
  return entries;
}

/** Turns branches whose first fit wins into ones that the target's own matching treats alike. */
function arrange(
  writing: Writing,
  target: Target,
  { ranking }: Matching,
  branches: readonly Branch[],
  host: string,
): readonly Branch[] {
  let result = withoutNegations(branches, (term) => target.canNegate?.(term) ?? false);
  result = result.flatMap((branch) => target.adapt?.(branch) ?? branch);
  assertWithinLimit(result.length);
  if (ranking) {
    const ordered = keepOrder(result, ranking, writing.spec, host);
    ordered.problems.forEach(writing.report);
    result = ordered.branches;
  }
  for (const { terms } of result) {
    const required = terms.filter(({ negated }) => !negated);
    for (const [first, second] of groupBy(required, subjectOf).values()) {
      if (!first || !second) continue;
      const message = `One match would have to test both that ${describeCondition(first)} and that ${describeCondition(second)}. Write them as one regex.`;
      writing.report(notSupported(second.at, message));
    }
  }
  return result;
}
