// Builds the server into dist/ and the pages into out/, each only if its sources have changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, step } from './run.js';

const COMMON_SOURCES = ['package-lock.json', 'tsconfig.base.json', 'codegen.ts', 'schema', 'common'];
const GENERATED = ['client/generated', 'server/api/graphql/generated.ts'];

const PARTS = [
  {
    name: 'server',
    output: 'dist',
    sources: ['rolldown.config.js', 'bin', 'server'],
    steps: {
      'Building the server': ['rolldown', '--config'],
      'Saving its bytecode': ['node', 'scripts/bytecode.js'],
    },
  },
  {
    name: 'pages',
    output: 'out',
    sources: ['next.config.js', 'app', 'client', 'components'],
    steps: { 'Building the pages, which takes about a minute': ['next', 'build'] },
  },
];

function digestOf(sources) {
  const hash = createHash('sha256');
  const add = (path) => {
    if (!existsSync(join(ROOT, path)) || GENERATED.includes(path) || path.endsWith('.test.ts')) return;
    if (statSync(join(ROOT, path)).isFile()) hash.update(path).update(readFileSync(join(ROOT, path)));
    else for (const entry of readdirSync(join(ROOT, path)).sort()) add(`${path}/${entry}`);
  };
  [...COMMON_SOURCES, ...sources].forEach(add);
  return hash.digest('hex');
}

const wanted = process.argv.slice(2);
const outdated = PARTS.filter(({ name }) => wanted.length === 0 || wanted.includes(name))
  .map((part) => ({ ...part, stamp: join(ROOT, part.output, '.built-from'), digest: digestOf(part.sources) }))
  .filter(({ stamp, digest }) => !existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest);

if (outdated.length > 0) await step('Generating the GraphQL types', 'npm', 'run', 'generate');
for (const { output, steps, stamp, digest } of outdated) {
  rmSync(join(ROOT, output), { recursive: true, force: true });
  for (const [doing, command] of Object.entries(steps)) await step(doing, ...command);
  writeFileSync(stamp, digest);
}
