import { groupBy, without } from '../../../common/collections.ts';
import { counted } from '../../../common/text.ts';
import type { Card } from './picture.ts';

export type Group = Pick<Card, 'name' | 'search'>;

/** A card of the map, and the groups in which it can be drawn if its column is too full. */
export interface Member {
  readonly card: Card;
  /** The narrow one is used if all of those fit. */
  readonly narrow?: Group;
  readonly wide: Group;
}

const GRAVEST_FIRST = ['ERROR', 'WARNING'];

/**
 * The card that stands for each member, by the member's id, in at most `limit` cards. Those with a rare fault keep cards of
 * their own, the largest groups have one each, and one holds all the others.
 */
export function gather(members: readonly Member[], limit: number, noun: string): Map<string, Card> {
  const sorted = members.toSorted((a, b) => gravityOf(a.card) - gravityOf(b.card));
  const half = Math.floor(limit / 2);
  const byFault = groupBy(
    sorted.filter(({ card }) => isBroken(card)),
    ({ card }) => card.note,
  );
  const rare = [...byFault.values()].filter((same) => same.length <= half).flat();
  const alone = sorted.length <= limit ? sorted : rare.slice(0, half);
  const [rest, room] = [without(sorted, alone), limit - alone.length];
  const isFew = new Set(rest.map(({ narrow, wide }) => (narrow ?? wide).name)).size <= room;
  const groupOf = ({ narrow, wide }: Member): Group => (isFew && narrow) || wide;
  const groups = [...groupBy(rest, (member) => groupOf(member).name).values()].sort((a, b) => b.length - a.length);
  const named = groups.length <= room ? groups.length : room - 1;
  const others = groups.slice(named).flat();
  const piles = [
    ...[...alone.map((member) => [member]), ...groups.slice(0, named)].map((some) => ({
      name: groupOf(some[0] as Member),
      some,
    })),
    ...(others.length > 0 ? [{ name: { name: 'All others' }, some: others }] : []),
  ];
  return new Map(
    piles.flatMap(({ name, some }) => {
      const cards = some.map(({ card }) => card);
      const card = cards.length === 1 ? (cards[0] as Card) : pileOf(cards, name, noun);
      return cards.map(({ id }) => [id, card]);
    }),
  );
}

function pileOf(cards: readonly Card[], group: Group, noun: string): Card {
  const { column } = cards[0] as Card;
  const pile = {
    id: `${column} ${group.name}`,
    column,
    kind: counted(cards.length, noun),
    ...group,
    count: cards.length,
  };
  const health = cards.some(({ status }) => status?.health === 'ERROR') ? 'ERROR' : 'WARNING';
  const worst = cards.filter(({ status }) => status?.health === health);
  if (worst.length === 0) return pile;
  const [commonest] = [...groupBy(worst, ({ note }) => note).values()].sort((a, b) => b.length - a.length);
  const text = `${worst.length.toLocaleString('en')} with ${health === 'ERROR' ? 'errors' : 'warnings'}`;
  const note = commonest?.[0]?.note;
  return {
    ...pile,
    status: { health, text },
    note: note && commonest.length < worst.length ? `Such as: ${note}` : note,
  };
}

function isBroken({ status }: Card): boolean {
  return GRAVEST_FIRST.includes(status?.health ?? '');
}

function gravityOf(card: Card): number {
  return isBroken(card) ? GRAVEST_FIRST.indexOf(card.status?.health ?? '') : GRAVEST_FIRST.length;
}
