import { groupBy } from '../../../model/collections.ts';
import { Field, formatPath } from '../../../model/field.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { authoredPart, type KubeObject } from '../../../model/object.ts';
import type { Snapshot } from '../../../model/snapshot.ts';
import { listed } from '../../../model/text.ts';
import { namespaceOf } from '../knative/generation.ts';
import { report } from './catalogue.ts';
import { compileStored } from './compile.ts';
import { type Problem, rulePath } from './problems.ts';
import { readDesign } from './read.ts';
import { withTarget } from './retarget.ts';
import type { DesignSpec } from './schema.ts';
import { TARGET_NAMES } from './targets/targets.ts';
import { translate } from './translate.ts';

const MAX_FINDINGS = 100;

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
  const alternatives = problems.some(isOfTarget) ? alternativesOf(snapshot, design) : [];
  const refusals = alternatives.map(({ spec, problems: found }) => ({
    target: spec.target,
    byPlace: groupBy(found.filter(isOfTarget), ({ path }) => formatPath(path.slice(0, 3))),
  }));
  const fixes = alternatives.filter((one) => one.problems.length === 0).map(({ spec }) => targetFix(design, spec));

  return problems.slice(0, MAX_FINDINGS).map((problem) => {
    const { code, path, message, otherRule } = problem;
    const isSamePart = (other: Problem): boolean =>
      formatPath(other.path.slice(0, path.length)) === formatPath(path.slice(0, other.path.length));
    const able = refusals
      .filter(({ byPlace }) => !byPlace.get(formatPath(path.slice(0, 3)))?.some(isSamePart))
      .map(({ target }) => target);
    const advice =
      able.length > 0 ? ` ${able.length > 1 ? 'The targets' : 'The target'} ${listed(able)} can express it.` : '';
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

function alternativesOf(snapshot: Snapshot, design: KubeObject): Alternative[] {
  const read = readDesign(design);
  if (!('spec' in read)) return [];
  return TARGET_NAMES.filter((target) => target !== read.spec.target).map((target) => {
    const spec = withTarget(snapshot, read.spec, target, {});
    return { spec, problems: translate(snapshot, namespaceOf(design), spec).problems };
  });
}

function targetFix(design: KubeObject, spec: DesignSpec): Fix {
  return {
    title: `Use the ${spec.target} target`,
    description: `The whole design compiles there${spec.gateways ? `, on ${listed(spec.gateways)}` : ''}.`,
    objects: [{ ...authoredPart(design), spec }],
    deletions: [],
  };
}
