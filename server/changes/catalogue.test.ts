import { expect, test } from 'vitest';
import { FEATURES } from '../features/index.ts';
import { CATALOGUE } from './findings.ts';

test('every code is well formed, described, and in one catalogue only', () => {
  const codes = FEATURES.flatMap(({ catalogue = {} }) => Object.keys(catalogue));

  expect(codes).toEqual([...new Set(codes)]);
  for (const [code, { title, explanation, supersededBy = code }] of Object.entries(CATALOGUE)) {
    expect(code).toMatch(/^[a-z]+(-[a-z]+)*\/[a-z\d]+(-[a-z\d]+)*$/);
    expect([title, explanation], code).toEqual([expect.stringMatching(/\w/), expect.stringMatching(/\.$/)]);
    expect(codes).toContain(supersededBy);
  }
});
