import { expect, test } from 'vitest';
import { groupBy } from '../../common/collections.ts';
import { FEATURES } from '../features/index.ts';
import { CATALOGUE } from './findings.ts';

const INTRODUCTION = `# Findings

<!-- Generated from the code's catalogues by \`npm run reference\`. -->

Codes are stable across releases. Only an ERROR makes \`signalbox check\` exit with 1, and only a new one stops an apply.
[Changes](changes.md) says how to silence a finding.
`;

test('every code is well formed, described, and in one catalogue only', () => {
  const codes = FEATURES.flatMap(({ catalogue = {} }) => Object.keys(catalogue));

  expect(codes).toEqual([...new Set(codes)]);
  for (const [code, { title, explanation, supersededBy = code }] of Object.entries(CATALOGUE)) {
    expect(code).toMatch(/^[a-z]+(-[a-z]+)*\/[a-z\d]+(-[a-z\d]+)*$/);
    expect([title, explanation], code).toEqual([expect.stringMatching(/\w/), expect.stringMatching(/\.$/)]);
    expect(codes).toContain(supersededBy);
  }
});

test('docs/findings.md is the catalogue', async () => {
  const cell = (text: string) => text.replaceAll('|', '\\|');
  const sorted = Object.entries(CATALOGUE).sort(([a], [b]) => (a < b ? -1 : 1));
  const sections = [...groupBy(sorted, ([code]) => code.split('/')[0])].map(([area, types]) => {
    const rows = types.map(
      ([code, { severity, title, explanation }]) =>
        `| \`${code}\` | ${severity} | **${cell(title)}.** ${cell(explanation)} |`,
    );
    return [`## ${area}`, '', '| Code | Severity | Meaning |', '| --- | --- | --- |', ...rows, ''].join('\n');
  });

  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot('../../docs/findings.md');
});
