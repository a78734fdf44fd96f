import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { formatPath } from '../../../common/field.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { CLASS_ANNOTATION } from '../knative/names.ts';
import { describeCondition } from '../routes/table/conditions.ts';
import { FEATURES, featuresUsed } from './capabilities.ts';
import { type Branch, branchesOf } from './matches/branches.ts';
import { limitEntries, limitMatches, sizeProblem, Work } from './matches/limits.ts';
import { withoutNegations } from './matches/negation.ts';
import { keepOrder } from './matches/order.ts';
import { subjectOf } from './matches/terms.ts';
import { invalid, notSupported, type Problem, Refusal, rulePath } from './problems.ts';
import type { DesignSpec } from './schema.ts';
import type { Frame, Matching, RouteEntry, Target, Writing } from './targets/target.ts';
import { describeTarget, TARGETS } from './targets/targets.ts';
import { validateSpec } from './validate.ts';

/** A design in its target's syntax. With problems, it is a best effort that serves only to compare two designs. */
export interface Translation {
  readonly frame: Frame;
  readonly entries: readonly RouteEntry[];
  readonly problems: readonly Problem[];
  /** The later problems of rules that already have one. They are kept apart, as they mostly follow from the first. */
  readonly followUps: readonly Problem[];
}

export function translate(snapshot: Snapshot, namespace: string, spec: DesignSpec): Translation {
  const oversize = sizeProblem(spec);
  if (oversize) return { frame: { spec: {} }, entries: [], problems: [oversize], followUps: [] };
  const target = TARGETS[spec.target];
  const written = [...validateSpec(spec), ...unsupportedFeatures(spec, namespace)];
  const found: Problem[] = [];
  const writing: Writing = { snapshot, namespace, spec, work: new Work(), report: (problem) => found.push(problem) };
  const frame = target.frame(writing);
  let entries: RouteEntry[] = [];
  try {
    entries = entriesOf(writing, target, target.matching(frame.annotations?.[CLASS_ANNOTATION]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    found.push(error.problem);
  }
  const refused = new Set(written.map(({ path }) => formatPath(path.slice(0, 3))));
  const isFollowUp = ({ path }: Problem): boolean => refused.has(formatPath(path.slice(0, 3)));
  const unique = uniqueBy(found, ({ path, message }) => formatPath(path) + message);
  const problems = [...written, ...unique.filter((problem) => !isFollowUp(problem))];
  return { frame, entries, problems, followUps: unique.filter(isFollowUp) };
}

function unsupportedFeatures(spec: DesignSpec, namespace: string): Problem[] {
  return [...featuresUsed(spec, namespace)]
    .filter(([feature]) => !TARGETS[spec.target].features.includes(feature))
    .map(([feature, path]) =>
      notSupported(path, `The target ${describeTarget(spec.target)} cannot ${FEATURES[feature]}.`),
    );
}

function entriesOf(writing: Writing, target: Target, matching: Matching): RouteEntry[] {
  const { rules, hosts } = writing.spec;
  const branches: Branch[] = [];
  for (const [index, rule] of rules.entries()) {
    const ofRule = branchesOf(rule, index, matching.prefix, writing.work);
    if (ofRule.length === 0) writing.report(invalid(rulePath(index), 'No request can meet this condition.'));
    if (rule.rewrite?.host && rule.to?.some(({ knativeService }) => knativeService)) {
      const message = 'A Knative Service is found by its own host, so the host cannot be rewritten to another.';
      writing.report(invalid(rulePath(index, 'rewrite', 'host'), message));
    }
    limitMatches(branches.push(...ofRule));
  }

  const arranged = new Map<string, readonly Branch[]>();
  const entries: RouteEntry[] = [];
  for (const host of target.listsPerHost ? hosts : [undefined]) {
    const serving = branches.filter(({ rule }) => host === undefined || (rules[rule]?.hosts?.includes(host) ?? true));
    const key = serving.map(({ rule }) => rule).join();
    const ready = arranged.get(key) ?? arrange(writing, target, matching, serving, host ?? hosts[0] ?? '*');
    arranged.set(key, ready);
    limitEntries(entries.push(...target.entries(writing, ready, host)));
  }
  return entries;
}

/** In a design the first matching rule wins. This rewrites the branches so that the target picks the same winner. */
function arrange(
  writing: Writing,
  target: Target,
  { ranking }: Matching,
  branches: readonly Branch[],
  host: string,
): readonly Branch[] {
  let result = withoutNegations(branches, (term) => target.canNegate?.(term) ?? false, writing.work);
  result = result.flatMap((branch) => target.adapt?.(branch) ?? branch);
  limitMatches(result.length);
  if (ranking) {
    const ordered = keepOrder(result, ranking, writing.spec, host, writing.work);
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
