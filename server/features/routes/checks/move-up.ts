import { Field, type Origin } from '../../../../common/field.ts';
import { keyOf } from '../../../../common/object.ts';
import type { Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { routeOrigin } from '../table/authorship.ts';
import type { Rule } from '../table/types.ts';

/**
 * Only where the list's order decides, and all who take its requests are in the same list. Each match passes just the
 * last of its takers, so that a narrower rule further up, such as a canary, keeps its requests.
 */
export function moveUp(snapshot: Snapshot, rule: Rule, takersOfEachMatch: readonly (readonly Rule[])[]): Fix[] {
  const originOf = ({ origin }: Rule): Origin => routeOrigin(snapshot, origin);
  const placeOf = (it: Rule): number => Number(originOf(it).path.at(-1));
  const [own, others] = [originOf(rule), takersOfEachMatch.flat().map(originOf)];
  const listOf = ({ object, path }: Origin): string => keyOfOrigin({ object, path: path.slice(0, -1) });
  if (rule.api !== 'ISTIO' || others.some((other) => listOf(other) !== listOf(own))) return [];
  const list = Field.of(own.object, ...own.path.slice(0, -1));
  const from = placeOf(rule);
  const to = Math.min(
    ...takersOfEachMatch.flatMap((takers) => (takers.length > 0 ? Math.max(...takers.map(placeOf)) : [])),
  );
  const items = list.items().map(({ value }) => value);
  if (!(to < from && from < items.length)) return [];
  const moved = items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
  return fixBySetting(`Move it up to place ${to + 1}`, 'Review then shows which requests move.', [list, moved]);
}

export function keyOfOrigin({ object, path }: Origin): string {
  return `${keyOf(object)} ${path}`;
}
