// `npm test`: every check, quickest first. Plain JavaScript, as it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { ensureInstalled } from './install.js';
import { ROOT } from './run.js';

const STEPS = [
  'npm run generate',
  'npm run lint',
  'npm run types',
  'npx vitest run --project unit',
  'npm run build',
  'npx tsx e2e/support/fetch-programs.ts',
  'npx vitest run --project programs',
  'npx playwright test',
];

ensureInstalled();
for (const step of STEPS) {
  console.log(`\n== ${step}`);
  const started = Date.now();
  const { status } = spawnSync(step, { cwd: ROOT, shell: true, stdio: 'inherit' });
  console.log(`== ${step}: ${status === 0 ? 'passed' : 'FAILED'} in ${Math.round((Date.now() - started) / 1000)} s`);
  if (status !== 0) process.exit(status ?? 1);
}
