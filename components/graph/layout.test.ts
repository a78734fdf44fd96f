import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layersOf } from './layers';
import { place } from './layout';

function placed(widths, links, room, columns = widths.map(() => undefined)) {
  const measures = {
    widths,
    heightsAt: (given) => given.map((width, index) => 30 + 20 * Math.ceil(widths[index] / width)),
    links: links.map((_, index) => ({ thickness: 2, label: index % 2 ? { width: 60, height: 18 } : undefined })),
  };
  return place(layersOf({ columns, links }), measures, room);
}

const chain = (length, width, room) =>
  placed(
    Array.from({ length }, () => width),
    Array.from({ length: length - 1 }, (_, index) => [index, index + 1]),
    room,
  );

it('runs from left to right, with the first card of a column on top', () => {
  const links = [
    [0, 1],
    [0, 2],
  ];
  for (const columns of [undefined, [3, 5, 5]]) {
    const [root, a, b] = placed([100, 100, 100], links, 1000, columns).cards;
    expect(a.x).toBeGreaterThan(root.x + root.width);
    expect(b.y).toBeGreaterThan(a.y + a.height);
  }
});

it('keeps names whole where there is room, then wraps them, then runs down', () => {
  expect(chain(4, 300, 1600).cards[0].width).toBe(300);
  const wrapped = chain(4, 300, 1000);
  expect([wrapped.width <= 1000, wrapped.cards[0].width < 300, wrapped.cards[3].y]).toEqual([true, true, 0]);
  const turned = chain(9, 300, 1000);
  expect([turned.width, turned.cards[8].x]).toEqual([300, 0]);
});

it('lets no card or label cover another, whatever the links', () => {
  const graphs = fc.array(fc.integer({ min: 60, max: 400 }), { minLength: 2, maxLength: 12 }).chain((widths) => {
    const ends = fc.uniqueArray(fc.nat(widths.length - 1), { minLength: 2, maxLength: 2 });
    return fc.tuple(fc.constant(widths), fc.array(ends, { maxLength: 16 }), fc.integer({ min: 400, max: 1700 }));
  });
  const property = fc.property(graphs, ([widths, links, room]) => {
    const { cards, links: drawn } = placed(widths, links, room);
    const labels = drawn
      .filter((_, index) => index % 2)
      .map(({ label }) => ({ x: label.x - 30, y: label.y - 9, width: 60, height: 18 }));
    const boxes = [...cards, ...labels];
    const covers = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    expect(boxes.filter((a) => boxes.some((b) => a !== b && covers(a, b)))).toEqual([]);
    for (const { path } of drawn) expect(path).toMatch(/^M[\d.,C -]+$/);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
