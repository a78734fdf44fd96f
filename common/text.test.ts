import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byBytes, listed, nearMatch } from './text.ts';

test('byBytes agrees with comparing UTF-8 bytes', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'B', '9', 'é', '\uffee', '😀', '😁'), maxLength: 4 });
  fc.assert(
    fc.property(text, text, (a, b) => Math.sign(byBytes(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b))),
    { seed: 1, numRuns: 1_000 },
  );
});

test('a near match is offered only when it is near', () => {
  expect(nearMatch('prefx', ['exact', 'prefix'])).toBe('prefix');
  expect(nearMatch('timeout', ['exact', 'prefix'])).toBeUndefined();
});

test('a long list is cut short, and says by how much', () => {
  expect(listed(['a', 'b', 'c'], 'or')).toBe('a, b or c');
  expect(listed(['a', 'b', 'c', 'd'], 'and', 3)).toBe('a, b and 2 more');
});
