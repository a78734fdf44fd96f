import { expect, it } from 'vitest';
import { CARD_HEIGHT, CARD_WIDTH, place } from './layout';

const link = (from: string, to: string) => ({ from, to, labelLength: 0 });

it('runs from left to right, with the first card of a column on top', () => {
  const { cards } = place({ cards: ['root', 'a', 'b'], links: [link('root', 'a'), link('root', 'b')] });
  expect(cards[1].x).toBeGreaterThan(cards[0].x + CARD_WIDTH);
  expect(cards[2].y).toBeGreaterThan(cards[1].y + CARD_HEIGHT);
});

it('places a cycle, a repeated link, and ids that are special in JavaScript', () => {
  const links = [link('__proto__', 'constructor'), link('constructor', '__proto__'), link('__proto__', 'constructor')];
  const placed = place({ cards: ['__proto__', 'constructor'], links });
  expect(placed.links.map(({ path }) => /^M[\d.,C ]+$/.test(path))).toEqual([true, true, true]);
});
