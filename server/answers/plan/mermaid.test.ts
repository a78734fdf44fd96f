import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mermaidOf } from './mermaid.ts';

const card = (id, name, rest = {}) => ({ id, column: 'HOST', kind: 'Host', name, ...rest });
const link = (rest) => ({ from: 'a', to: 'b', state: 'OK', reason: '', ...rest });

it('tells what is added, removed and blocked in words and by the line, and keeps plain names plain', () => {
  const text = mermaidOf({
    title: 'Requests',
    cards: [card('a', 'shop-1.example.com'), card('b', '10.0.0.1/32', { change: 'ADDED' })],
    links: [
      link({ change: 'ADDED', label: '10%', percent: 10 }),
      link({ change: 'REMOVED' }),
      link({ state: 'BROKEN' }),
    ],
  });
  expect(text.split('\n').map((line) => line.trim())).toEqual(
    expect.arrayContaining([
      'n0["Host<br><b>shop-1.example.com</b>"]',
      'n1["Host · added<br><b>10.0.0.1/32</b>"]',
      'n0 -->|"added, 10%"| n1',
      'n0 -.->|"removed"| n1',
      'n0 --x|"blocked"| n1',
    ]),
  );
});

it('keeps any name as text', () => {
  const syntax = [
    '"]',
    '```',
    '\n',
    '<img src=x>',
    '%%{init}%%',
    '#35;',
    '$$x$$',
    '**',
    'direction TB',
    'www.a.b',
    '1. ',
  ];
  const names = fc.array(fc.oneof(fc.constantFrom(...syntax), fc.string({ maxLength: 6 })), { maxLength: 5 });
  const property = fc.property(names, (parts) => {
    const name = `${parts.join('')}x`;
    const lines = mermaidOf({ title: 'Requests', cards: [card('a', name)], links: [] }).split('\n');
    const [, label] = /^ {2}n0\["Host<br><b>(.*)<\/b>"\]$/.exec(lines[3]);
    expect(lines).toHaveLength(5);
    expect(label.replace(/#\d+;/g, '_')).not.toMatch(/["`<>#$*&{[|\\]|%%|direction |www\.|^\d+\. /);
    expect(label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(name.replace(/\s+/g, ' ').trim());
  });
  fc.assert(property, { seed: 1 });
});
