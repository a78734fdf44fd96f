import { withoutTrailingSlashes } from '../routes/table/conditions.ts';
import type { PrefixMeaning } from './matches/branches.ts';
import type { DesignCondition, DesignPath, DesignRule, DesignSpec } from './schema.ts';
import { TARGETS } from './targets/targets.ts';

/**
 * Makes prefixes that were written for one meaning match the same paths on the design's target, where that can be said.
 * `differences` has a sentence for each where it cannot.
 */
export function restatePrefixes(spec: DesignSpec, from: PrefixMeaning): { spec: DesignSpec; differences: string[] } {
  const target = TARGETS[spec.target];
  if (target.matching(spec.ingressClass).prefix === from) return { spec, differences: [] };
  const differences = new Set<string>();

  const restateRule = (rule: DesignRule): DesignRule => {
    const replacesPrefix = (rule.rewrite ?? rule.redirect)?.prefix !== undefined;
    const canRestate = from === 'segments' && target.features.includes('path.exact') && !replacesPrefix;
    if (replacesPrefix)
      differences.add('A replaced prefix is joined to the rest of the path differently on this target.');
    const restatePath = (path: DesignPath): DesignCondition | undefined => {
      const bare = withoutTrailingSlashes(path.prefix ?? '');
      if (bare && canRestate) return { any: [{ path: { exact: bare } }, { path: { prefix: `${bare}/` } }] };
      if (bare) differences.add(describeDifference(path.prefix ?? '', from));
      return undefined;
    };
    const restate = (condition: DesignCondition): DesignCondition => {
      const { all, any, not, path } = condition;
      if (all ?? any) return all ? { all: all.map(restate) } : { any: any?.map(restate) };
      return not ? { not: restate(not) } : ((path && restatePath(path)) ?? condition);
    };
    const { path, when, ...rest } = rule;
    const [byPath, condition] = [path && restatePath(path), when && restate(when)];
    if (!byPath) return { ...rule, ...(condition && { when: condition }) };
    return { when: condition ? { all: [byPath, condition] } : byPath, ...rest };
  };
  return { spec: { ...spec, rules: spec.rules.map(restateRule) }, differences: [...differences] };
}

function describeDifference(prefix: string, from: PrefixMeaning): string {
  const endsInSlash = prefix.endsWith('/');
  const example = endsInSlash ? withoutTrailingSlashes(prefix) : `${prefix}x`;
  const gains = endsInSlash === (from === 'characters');
  const now = from === 'segments' ? 'characters' : 'whole segments';
  return `The prefix ${prefix} now matches ${now}, so it ${gains ? 'also takes' : 'no longer takes'} ${example}.`;
}
