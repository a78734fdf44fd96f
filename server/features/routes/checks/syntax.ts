import type { KubeObject } from '../../../../common/object.ts';
import { capitalised } from '../../../../common/text.ts';
import type { Finding } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { report } from '../catalogue.ts';
import { rulesOf, writtenRulesOf } from '../lookup/route-objects.ts';
import { pathTestOf } from '../table/conditions.ts';
import { hostOfTarget } from '../table/targets.ts';
import type { Rule } from '../table/types.ts';
import { nameOf, nameOfRule } from '../wording.ts';

/** A split has something to split by. */
export function checkWeights(snapshot: Snapshot, route: KubeObject): Finding[] {
  return rulesOf(route).flatMap((rule) => {
    const fault = weightFault(rule);
    if (!fault) return [];
    const subject = rule.backendRefs.map(({ target }) => hostOfTarget(target)).join();
    return [
      report('route/invalid-weights', rule.origin, {
        subject,
        message: `${capitalised(nameOfRule(snapshot, rule))} ${fault}`,
      }),
    ];
  });
}

/** No literal path was meant as a pattern. */
export function checkLiteralPaths(_: Snapshot, route: KubeObject): Finding[] {
  return writtenRulesOf(route)
    .flatMap(({ matches }) => matches)
    .flatMap((match) => {
      const test = pathTestOf(match);
      if (!test || test.type === 'regex' || test.type === 'present' || !test.value.includes('*')) return [];
      const cure = /^[^*]*\*$/.test(test.value)
        ? ` For everything below it, use the prefix \`${test.value.slice(0, -1) || '/'}\`.`
        : '';
      const message = `The path \`${test.value}\` in ${nameOf(route)} matches only a real \`*\` in the URL.${cure}`;
      return [report('route/literal-wildcard', match.origin, { subject: test.value, message })];
    });
}

function weightFault({ api, action }: Rule): string | undefined {
  if (action.type !== 'forward' || action.destinations.length === 0) return undefined;
  const total = action.destinations.reduce((sum, { weight }) => sum + weight, 0);
  if (api === 'KNATIVE') return total === 100 ? undefined : `has splits that total ${total}%, not 100%.`;
  return total === 0 ? 'has weights that total 0, so no backend gets its requests.' : undefined;
}
