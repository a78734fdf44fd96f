import { groupBy } from '../../../common/collections.ts';
import { Field, type FieldPath, formatPath } from '../../../common/field.ts';
import { authoredPart, type KubeObject, namespaceOf } from '../../../common/object.ts';
import { listed } from '../../../common/text.ts';
import type { Finding, Fix } from '../../model/findings.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import { compileStored } from './compile.ts';
import { type Problem, rulePath } from './problems.ts';
import { readDesign } from './read.ts';
import { withTarget } from './retarget.ts';
import type { DesignSpec } from './schema.ts';
import { describeTarget, TARGET_NAMES, TARGETS } from './targets/targets.ts';
import { translate } from './translate.ts';

const MAX_FINDINGS = 100;
const REGEX_SYNTAX = /[*+?()[\]^$|\\]/;

interface Alternative {
  readonly spec: DesignSpec;
  readonly problems: readonly Problem[];
}

/** For a RouteDesign that the Snapshot holds. */
export function checkCompiles(snapshot: Snapshot, design: KubeObject): Finding[] {
  const compilation = compileStored(snapshot, namespaceOf(design), design.metadata.name);
  return 'problems' in compilation ? findingsOfProblems(snapshot, design, compilation.problems) : [];
}

/** Why a design does not compile, each with the targets on which that part of it would. */
export function findingsOfProblems(snapshot: Snapshot, design: KubeObject, problems: readonly Problem[]): Finding[] {
  const isOfTarget = ({ code }: Problem): boolean =>
    code === 'design/not-supported' || code === 'design/order-not-kept';
  // Another target would take such a path, but as plain text, which is not what its author meant.
  const isRegexAsText = ({ path }: Problem): boolean =>
    path[3] === 'path' &&
    ['prefix', 'exact'].some((key) => REGEX_SYNTAX.test(Field.of(design, ...path.slice(0, 4), key).text() ?? ''));
  const alternatives =
    problems.some(isOfTarget) && !problems.some(isRegexAsText) ? alternativesOf(snapshot, design) : [];
  const refusals = alternatives.map(({ spec, problems: found }) => ({
    target: spec.target,
    byPlace: groupBy(found.filter(isOfTarget), ({ path }) => formatPath(path.slice(0, 3))),
  }));
  const fixes = alternatives.filter((one) => one.problems.length === 0).map(({ spec }) => targetFix(design, spec));

  return problems.slice(0, MAX_FINDINGS).map((problem) => {
    const { code, path, message, otherRule } = problem;
    // A problem of order involves two rules, so another target is suggested only if it can express both.
    const parts = otherRule === undefined ? [path] : [path, rulePath(otherRule)];
    const able = refusals
      .filter(({ byPlace }) =>
        parts.every((part) => !byPlace.get(formatPath(part.slice(0, 3)))?.some((other) => areNested(part, other.path))),
      )
      .map(({ target }) => target);
    const advice =
      able.length > 0
        ? ` ${able.length > 1 ? 'The targets' : 'The target'} ${listed(able.map(describeTarget))} can express it.`
        : '';
    const rule = path[1] === 'rules' && typeof path[2] === 'number' ? path[2] : undefined;
    const name = rule === undefined ? undefined : Field.of(design, ...rulePath(rule, 'name')).text();
    const place = rule === undefined ? '' : `Rule ${rule + 1}${name ? ` (${name})` : ''}: `;
    return report(code, Field.of(design, ...path), {
      message: place + message + (isOfTarget(problem) ? advice : ''),
      subject: message,
      related: otherRule === undefined ? [] : [Field.of(design, ...rulePath(otherRule))],
      fixes: isOfTarget(problem) ? fixes : [],
    });
  });
}

function areNested(a: FieldPath, b: FieldPath): boolean {
  return a.slice(0, b.length).every((step, index) => step === b[index]);
}

function alternativesOf(snapshot: Snapshot, design: KubeObject): Alternative[] {
  const read = readDesign(design);
  if (!('spec' in read)) return [];
  return TARGET_NAMES.filter((target) => target !== read.spec.target).map((target) => {
    const spec = withTarget(snapshot, read.spec, target, {});
    return { spec, problems: translate(snapshot, namespaceOf(design), spec).problems };
  });
}

function targetFix(design: KubeObject, spec: DesignSpec): Fix {
  const prefix = TARGETS[spec.target].matching(undefined).prefix === 'segments' ? 'whole segments' : 'characters';
  return {
    title: `Use the target ${describeTarget(spec.target)}`,
    description: `The whole design compiles there${spec.gateways ? `, on ${listed(spec.gateways)}` : ''}. A prefix there matches ${prefix}.`,
    objects: [{ ...authoredPart(design), spec }],
    deletions: [],
  };
}
