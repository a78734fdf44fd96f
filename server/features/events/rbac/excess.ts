import { listed } from '../../../../common/text.ts';
import { covers, type Grant, type Rule } from './grants.ts';
import { WATCH_VERBS } from './needs.ts';

/** What a grant gives beyond what a source should have, as clauses. `onlyWatches` holds for an ApiServerSource. */
export function excessesOf({ roleKind, roleName, rules = [] }: Grant, onlyWatches: boolean): string[] {
  if (roleKind === 'ClusterRole' && roleName === 'cluster-admin') return ['do anything'];
  return [...new Set(rules.filter(isAboutObjects).flatMap((rule) => excessOf(rule, onlyWatches) ?? []))];
}

function excessOf({ verbs, resources, apiGroups }: Rule, onlyWatches: boolean): string | undefined {
  const may = (some: readonly string[], what: string): string =>
    `${some.includes('*') ? 'do anything to' : listed(some, 'and', 8)} ${what}`;
  if (resources.includes('*')) return may(verbs, 'every resource');
  if (verbs.includes('*')) return may(verbs, listed(resources));
  if (resources.includes('secrets') && covers(apiGroups, '')) return may(verbs, 'secrets');
  const others = verbs.filter((verb) => !WATCH_VERBS.includes(verb));
  return onlyWatches && others.length > 0 ? may(others, listed(resources)) : undefined;
}

/** Every signed-in account may read such paths as /version, and ask what it may do. */
function isAboutObjects({ verbs, resources }: Rule): boolean {
  return verbs.length > 0 && resources.some((resource) => !resource.startsWith('selfsubject'));
}
