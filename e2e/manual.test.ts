// Holds the manual to what it prints: its links lead somewhere, and its terminal sessions are real.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks, PROJECT_ROOT, pathWith } from './support/programs.ts';
import { tempFolder } from './support/signalbox.ts';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'cases/README.md',
  ...readdirSync(join(PROJECT_ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

const textOf = (page: string) => readFileSync(join(PROJECT_ROOT, page), 'utf8');
const proseOf = (page: string) => textOf(page).replace(/^```.*?^```/gms, '');

/** As GitHub names them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading in it', () => {
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isFound = existsSync(join(PROJECT_ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isFound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const readme = textOf('README.md');
  expect(PAGES.filter((page) => dirname(page) === 'docs' && !readme.includes(`(${page}`))).toEqual([]);
});

/** The commands of a page's `console` blocks, each with what it is shown to print. A `\` continues a command. */
const sessionOf = (page: string) =>
  [...textOf(page).matchAll(/^```console\n(.*?)^```/gms)].flatMap(([, block]) =>
    [...block.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({ command, shown })),
  );

/** `…` stands for any text that is left out. */
function patternOf(shown: string) {
  const parts = shown.split('…').map((part) => part.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

describe.skipIf(lacks('The manual', 'kustomize', 'helm'))('in a clone', () => {
  const NEXT = '--- next command ---';

  test.each(PAGES.filter((page) => sessionOf(page).length > 0))('the commands of %s print what it shows', (page) => {
    const [cwd, home] = [tempFolder(), tempFolder()];
    cpSync(join(PROJECT_ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, 'bin/signalbox.js'), join(home, 'signalbox'));
    const session = sessionOf(page);
    const script = [
      'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm start',
      'exec 2>&1',
      // The exit code is handed on, for a command that shows it.
      ...session.map(({ command }) => `${command}\nstatus=$?; echo '${NEXT}'; (exit $status)`),
      'true',
    ].join('\n');
    const env = { PATH: [home, pathWith('kustomize', 'helm')].join(delimiter), HOME: home, TMPDIR: home };

    const printed = execFileSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' }).split(NEXT);

    for (const [index, { command, shown }] of session.entries())
      expect.soft(printed[index].trim(), `${command}\n${printed[index]}`).toMatch(patternOf(shown));
  });
});
