import { sameJson } from '../../../common/json.ts';
import { withoutTrailingSlashes } from '../routes/table/conditions.ts';
import type { PrefixMeaning } from './matches/branches.ts';
import type { DesignCondition, DesignPath, DesignRule, DesignSpec } from './schema.ts';
import { TARGETS } from './targets/targets.ts';

export interface Restatement {
  readonly spec: DesignSpec;
  /** A sentence for each prefix that could not be restated. */
  readonly differences: readonly string[];
  /** A sentence for each that was, on what it would have matched otherwise. */
  readonly averted: readonly string[];
}

/**
 * Makes prefixes that were written for one meaning match the same paths on the design's target, where that can be said.
 * Those that `original` lacks were written for the new target, and stay.
 */
export function restatePrefixes(spec: DesignSpec, from: PrefixMeaning, original: DesignSpec): Restatement {
  const target = TARGETS[spec.target];
  if (target.matching(spec.ingressClass).prefix === from) return { spec, differences: [], averted: [] };
  const [differences, averted] = [new Set<string>(), new Set<string>()];
  const inherited = new Set(original.rules.flatMap(({ path, when }) => prefixesIn({ all: [{ path }, when ?? {}] })));

  const restateRule = (rule: DesignRule): DesignRule => {
    const replacesPrefix = (rule.rewrite ?? rule.redirect)?.prefix !== undefined;
    const canRestate = from === 'segments' && target.features.includes('path.exact') && !replacesPrefix;
    if (replacesPrefix)
      differences.add('A replaced prefix is joined to the rest of the path differently on this target.');
    const restatePath = ({ prefix = '' }: DesignPath): DesignCondition | undefined => {
      const bare = withoutTrailingSlashes(prefix);
      if (!bare || !inherited.has(prefix)) return undefined;
      (canRestate ? averted : differences).add(describeDifference(prefix, from));
      return canRestate ? wholeSegments(bare) : undefined;
    };
    const restate = (condition: DesignCondition): DesignCondition => {
      const { all, any, not, path } = condition;
      if (sameJson(condition, wholeSegments(any?.[0]?.path?.exact ?? ''))) return condition;
      if (all ?? any) return all ? { all: all.map(restate) } : { any: any?.map(restate) };
      return not ? { not: restate(not) } : ((path && restatePath(path)) ?? condition);
    };
    const { path, when, ...rest } = rule;
    const [byPath, condition] = [path && restatePath(path), when && restate(when)];
    if (!byPath) return { ...rule, ...(condition && { when: condition }) };
    return { when: condition ? { all: [byPath, condition] } : byPath, ...rest };
  };
  const rules = spec.rules.map(restateRule);
  return { spec: { ...spec, rules }, differences: [...differences], averted: [...averted] };
}

function wholeSegments(prefix: string): DesignCondition {
  return { any: [{ path: { exact: prefix } }, { path: { prefix: `${prefix}/` } }] };
}

function prefixesIn({ all, any, not, path }: DesignCondition): string[] {
  return path?.prefix ? [path.prefix] : (all ?? any ?? (not ? [not] : [])).flatMap(prefixesIn);
}

function describeDifference(prefix: string, from: PrefixMeaning): string {
  const endsInSlash = prefix.endsWith('/');
  const example = endsInSlash ? withoutTrailingSlashes(prefix) : `${prefix}x`;
  const gains = endsInSlash === (from === 'characters');
  const now = from === 'segments' ? 'characters' : 'whole segments';
  return `The prefix ${prefix} now matches ${now}, so it ${gains ? 'also takes' : 'no longer takes'} ${example}.`;
}
