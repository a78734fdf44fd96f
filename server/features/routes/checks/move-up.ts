import { Field, type Origin } from '../../../../common/field.ts';
import { keyOf } from '../../../../common/object.ts';
import type { Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { routeOrigin } from '../table/authorship.ts';
import type { Rule } from '../table/types.ts';

/** Only where the list's order decides, and all who take its requests are in the same list. */
export function moveUp(snapshot: Snapshot, rule: Rule, takers: readonly Rule[]): Fix[] {
  const [own, ...others] = [rule, ...takers].map(({ origin }) => routeOrigin(snapshot, origin));
  const listOf = ({ object, path }: Origin): string => keyOfOrigin({ object, path: path.slice(0, -1) });
  if (!own || rule.api !== 'ISTIO' || others.some((other) => listOf(other) !== listOf(own))) return [];
  const list = Field.of(own.object, ...own.path.slice(0, -1));
  const [from, to] = [Number(own.path.at(-1)), Math.min(...others.map(({ path }) => Number(path.at(-1))))];
  const items = list.items().map(({ value }) => value);
  if (!(to < from && from < items.length)) return [];
  const moved = items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
  return fixBySetting(`Move it up to place ${to + 1}`, 'Review then shows which requests move.', [list, moved]);
}

export function keyOfOrigin({ object, path }: Origin): string {
  return `${keyOf(object)} ${path}`;
}
