import { groupBy, uniqueBy } from '../../../common/collections.ts';
import type { Comparison } from '../../model/effect.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { tablesFor } from '../routes/lookup/tables.ts';
import { isServing } from '../routes/trace/entry.ts';
import { describePercent } from '../routes/trace/words.ts';
import { type Card, type Change, type Figure, keyOfLink, type Link } from './picture.ts';

interface Side {
  readonly snapshot: Snapshot;
  readonly cards: ReadonlyMap<string, Card>;
  readonly links: ReadonlyMap<string, Link>;
}

/** Lays the courses of some requests after a change over those before it, and marks what differs. */
export function overlay({ before, after }: Comparison, old: Figure, now: Figure): Figure {
  const [was, is] = [sideOf(before, old), sideOf(after, now)];
  const cards = uniqueBy([...is.cards.values(), ...was.cards.values()], ({ id }) => id).map((card) => {
    const change = presenceChange(holds(was, card), holds(is, card)) ?? card.change;
    // The status of what goes is that from before the change.
    return { ...card, change, status: change === 'REMOVED' ? undefined : card.status };
  });
  // A backend that is drawn for one side only has its workloads on the other too, unless it comes or goes itself.
  const aside = cards
    .filter(({ id, column, change }) => column === 'BACKEND' && !change && was.cards.has(id) !== is.cards.has(id))
    .map(({ id }) => id);
  const links = uniqueBy([...is.links.values(), ...was.links.values()], keyOfLink).map((link) => {
    const [earlier, later] = [was.links.get(keyOfLink(link)), is.links.get(keyOfLink(link))];
    const isAside = aside.includes(link.from);
    return isAside ? link : compared(link, earlier, later);
  });
  return { cards: cards.map((card) => withObstacle(card, links)), links };
}

/** Hosts that share a route have a card each for its rules until it is known that these fare alike. */
export function withSharedRules({ cards, links }: Figure): Figure {
  const likeness = ({ id, examples, ...card }: Card): string =>
    card.column === 'RULE' && !card.absent
      ? JSON.stringify([card, links.filter(({ from }) => from === id).map(({ from, ...link }) => link)])
      : id;
  const groups = [...groupBy(cards, likeness).values()] as [Card, ...Card[]][];
  const standIns = new Map(groups.flatMap((group) => group.map(({ id }) => [id, group[0].id])));
  const shared = (id: string): string => standIns.get(id) ?? id;
  return {
    cards: groups.map((group) => ({ ...group[0], examples: group.flatMap(({ examples = [] }) => examples) })),
    links: uniqueBy(
      links.map((link) => ({ ...link, from: shared(link.from), to: shared(link.to) })),
      keyOfLink,
    ),
  };
}

/** Where requests take one link with different luck, it is drawn as the worst of them. */
function sideOf(snapshot: Snapshot, { cards, links }: Figure): Side {
  const gravity = ({ state }: Link): number => ['BROKEN', 'UNKNOWN', 'OK'].indexOf(state);
  const worst = [...groupBy(links, keyOfLink)].map(
    ([key, same]) => [key, same.toSorted((a, b) => gravity(a) - gravity(b))[0] as Link] as const,
  );
  return {
    snapshot,
    cards: new Map(uniqueBy(cards, ({ id }) => id).map((card) => [card.id, card])),
    links: new Map(worst),
  };
}

/** A Service that only loses its requests is still there. */
function holds({ snapshot, cards }: Side, { id, column, name, object, absent }: Card): boolean {
  if (absent) return true;
  if (column === 'HOST') return tablesFor(snapshot, name).some(isServing);
  if (column === 'RULE') return cards.has(id);
  return !object || snapshot.find(object) !== undefined;
}

function presenceChange(was: boolean, is: boolean): Change | undefined {
  if (was === is) return undefined;
  return is ? 'ADDED' : 'REMOVED';
}

function compared(link: Link, earlier: Link | undefined, later: Link | undefined): Link {
  const [was, is] = [earlier?.percent ?? 100, later?.percent ?? 100];
  const isShare = link.from.startsWith('rule ');
  if (earlier && later && was !== is) {
    return {
      ...link,
      change: 'CHANGED',
      label: isShare ? `${describePercent(was)} → ${describePercent(is)}` : undefined,
    };
  }
  const share = link.percent ?? 100;
  const isUnblocked = earlier?.state === 'BROKEN' && later?.state === 'OK';
  return {
    ...link,
    // What stood in the way of a link that goes is of no interest.
    state: later?.state ?? 'OK',
    change: presenceChange(!!earlier && !isUnblocked, !!later),
    label: isShare && share < 100 ? describePercent(share) : undefined,
  };
}

/** A card tells why the link to it is broken. */
function withObstacle(card: Card, links: readonly Link[]): Card {
  const incoming = links.filter(({ to, change }) => to === card.id && change !== 'REMOVED');
  const broken = incoming.find(({ state }) => state === 'BROKEN');
  if (!broken) return card.absent ? { ...card, note: card.note ?? incoming[0]?.reason } : card;
  const text = incoming.every(({ state }) => state === 'BROKEN') ? 'Blocked' : 'Partly blocked';
  return { ...card, status: { health: 'ERROR', text: card.absent ? '' : text }, note: broken.reason };
}
