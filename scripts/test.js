// `npm test`: every check, quickest first. Plain JavaScript, as it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ensureInstalled } from './install.js';

const STEPS = [
  'npm run generate',
  'npm run lint',
  'npm run types',
  'npx vitest run --project unit',
  'npm run build',
  'npx vitest run --project programs',
  'npx playwright test',
];

const root = fileURLToPath(new URL('..', import.meta.url));

await ensureInstalled();
for (const step of STEPS) {
  console.log(`\n== ${step}`);
  const started = Date.now();
  const { status } = spawnSync(step, { cwd: root, shell: true, stdio: 'inherit' });
  console.log(`== ${step}: ${status === 0 ? 'passed' : 'FAILED'} in ${Math.round((Date.now() - started) / 1000)} s`);
  if (status !== 0) process.exit(status ?? 1);
}
