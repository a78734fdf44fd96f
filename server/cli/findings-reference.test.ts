// Runs each finding's example with the command that the reference prints, and writes the reference from what it says.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { groupBy } from '../../common/collections.ts';
import { CATALOGUE } from '../changes/findings.ts';
import { createProgram } from './program.ts';

const GENERATED = '<!-- Generated from the catalogues and examples/findings/ by `npm run reference`. -->';

const INTRODUCTION = `# Findings

${GENERATED}

A finding is a fault in the objects, or something that is probably not meant. Each code below leads to what it means, an
example that raises it, and the message that you would see. Codes are stable across releases.

Only an ERROR makes \`signalbox check\` exit with 1, and only a new one stops an apply. To silence a finding for one object,
annotate it, and to silence it for all, pass \`--ignore\`. Both take codes and \`area/*\`, separated by commas. A plan counts
what a change silences, so that a reviewer sees it.

\`\`\`yaml
metadata:
  annotations:
    signalbox.dev/ignore: manifest/removed-api, dns/*
\`\`\`
`;

const areaOf = (code: string) => code.split('/')[0];
const fileOf = (name: string) => `examples/findings/${name}.yaml`;
const baseOf = (area: string) => [fileOf(`${area}/base`)].find(existsSync);
const textOf = (file: string) => readFileSync(file, 'utf8');
const fenced = (language: string, text: string) => [`\`\`\`${language}`, text.trimEnd(), '```', ''];
/** Markdown's marks are escaped, except in the message's own code spans. */
const quoted = (message: string) =>
  `> ${message.replace(/`[^`]*`|[\\*<_]/g, (it) => (it.length > 1 ? it : `\\${it}`))}`;

const CODES = Object.keys(CATALOGUE).sort();
const AREAS = [...groupBy(CODES, areaOf)];

function usualCommand(code: string) {
  const base = baseOf(areaOf(code));
  return `signalbox check ${base ? `${base} -f ` : ''}${fileOf(code)}`;
}

/** An example that needs another command than the usual one opens with it. */
function exampleOf(code: string) {
  const [, ownCommand, yaml] = /^(?:# Run: (.*)\n)?([\s\S]*)/.exec(textOf(fileOf(code)));
  return { ownCommand, yaml };
}

async function findingsFrom(command: string) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await createProgram().parseAsync([...command.split(' ').slice(1), '-o', 'json'], { from: 'user' });
    return JSON.parse(write.mock.calls.map(([text]) => text).join('')).findings;
  } finally {
    write.mockRestore();
    process.exitCode = undefined;
  }
}

async function sectionOf(code: string) {
  const { severity, title, explanation } = CATALOGUE[code];
  const { ownCommand, yaml } = exampleOf(code);
  const findings = await findingsFrom(ownCommand ?? usualCommand(code));
  const finding = findings.find((it) => it.code === code && it.severity === severity);
  const raised = findings.map((it) => `${it.severity} ${it.code}`);

  expect.soft(raised, fileOf(code)).toContain(`${severity} ${code}`);
  if (areaOf(code) !== 'manifest') expect.soft(raised.join(), `a slip in ${fileOf(code)}`).not.toContain('manifest/');
  return [
    `## ${code}`,
    '',
    `${severity}: **${title}.** ${explanation}`,
    '',
    ...fenced('yaml', yaml),
    ...(ownCommand ? fenced('sh', ownCommand) : []),
    quoted(finding?.message ?? ''),
    '',
  ];
}

test('every code has an example', () => {
  const missing = CODES.map(fileOf).filter((file) => !existsSync(file));

  expect(missing, 'CONTRIBUTING.md says how to add one').toEqual([]);
});

describe.each(AREAS)('%s', (area, codes) => {
  const base = baseOf(area);

  test.runIf(base)('the objects that its examples share raise nothing', async () => {
    expect(await findingsFrom(`signalbox check ${base}`)).toEqual([]);
  });

  test('each example raises its code, and the page shows it', async () => {
    const lines = [
      `# Findings: ${area}`,
      '',
      GENERATED,
      '',
      'Under each example is the message that it gets. [Findings](../findings.md) lists all codes.',
      base
        ? 'The examples are laid over [a few sound objects](#the-shared-objects). In a clone, run one like this:'
        : 'In a clone, run an example like this:',
      '',
      ...fenced('sh', exampleOf(codes[0]).ownCommand ?? usualCommand(codes[0])),
    ];
    for (const code of codes) lines.push(...(await sectionOf(code)));
    if (base) lines.push('## The shared objects', '', ...fenced('yaml', textOf(base)));

    await expect(lines.join('\n')).toMatchFileSnapshot(`../../docs/findings/${area}.md`);
  });
});

test('docs/findings.md lists the codes', async () => {
  const sections = AREAS.map(([area, codes]) => {
    const rows = codes.map((code) => {
      const { severity, title } = CATALOGUE[code];
      return `| [\`${code}\`](findings/${area}.md#${code.replace('/', '')}) | ${severity} | ${title.replaceAll('|', '\\|')} |`;
    });
    return [`## ${area}`, '', '| Code | Severity | Meaning |', '| --- | --- | --- |', ...rows, ''].join('\n');
  });

  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot('../../docs/findings.md');
});
