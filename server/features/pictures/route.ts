import { type KubeObject, keyOf, kindIdOf, type ObjectRef, refOf } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { objectOfDesign } from '../designs/open.ts';
import { authorOf } from '../knative/ownership.ts';
import { hostsServedBy, withoutShortNames } from '../routes/lookup/served-hosts.ts';
import { courseOfRule, together } from './course.ts';
import { overlay, withSharedRules } from './overlay.ts';
import type { Card, Figure, Picture } from './picture.ts';
import { type PlacedRule, rulesOfHost } from './rules.ts';

const MAX_RULES = 24;

/** One route or design as the draft has it, with what differs from the stored one marked. */
export function routePicture(after: Snapshot, ref: ObjectRef): Picture | undefined {
  const route = kindIdOf(ref) === Kind.RouteDesign ? objectOfDesign(after, ref) : after.find(ref);
  const rules = route ? rulesOfRoute(after, route) : [];
  if (!route || rules.length === 0) return undefined;
  const before = after.beforeDraft();
  const stored = before.find(refOf(route));
  const earlier = stored ? rulesOfRoute(before, stored) : [];
  const draw = (snapshot: Snapshot, some: readonly PlacedRule[]): Figure =>
    together(some.map((rule) => courseOfRule(snapshot, rule)));
  const isCut = rules.length > MAX_RULES;
  const shown = rules.slice(0, MAX_RULES);
  const now = draw(after, shown);
  // A rule that is only beyond the cut must not look removed.
  const comparable = earlier.filter(
    (old) => !rules.slice(MAX_RULES).some(({ host, key }) => host === old.host && key === old.key),
  );
  // In a new route everything is new, which is not worth marking.
  const figure = stored
    ? overlay({ before, after }, draw(before, comparable.slice(0, 2 * MAX_RULES)), now)
    : overlay({ before: after, after }, now, now);
  return {
    title: 'Requests',
    ...withSharedRules({ ...figure, cards: figure.cards.map(numbered) }),
    omitted: isCut ? `${counted(rules.length - MAX_RULES, 'more rule is', 'more rules are')} not drawn.` : undefined,
  };
}

/** Where requests come from outside, the same rules inside the cluster would add nothing. */
function rulesOfRoute(snapshot: Snapshot, route: KubeObject): PlacedRule[] {
  const isOwn = (object: KubeObject): boolean => keyOf(authorOf(snapshot, object)) === keyOf(route);
  const rules = withoutShortNames(snapshot, hostsServedBy(snapshot, route))
    .flatMap((host) => rulesOfHost(snapshot, host))
    .filter(({ line }) => line.rows.some(({ owner, rule }) => isOwn(owner) || isOwn(rule.origin.object)));
  const outside = rules.filter(({ table }) => !table.entry.internal);
  return outside.length > 0 ? outside : rules;
}

/** All the rules are one object's, so their numbers in it say more than its name. */
function numbered(card: Card): Card {
  const index = card.column === 'RULE' && /\[(\d+)\][^[]*$/.exec(card.path ?? '')?.[1];
  const kind = `Rule ${Number(index) + 1}${card.detail ? ` · ${card.detail}` : ''}`;
  return index ? { ...card, kind, detail: undefined } : card;
}
