// `npm test`: every check, quickest first. Plain JavaScript, as it runs before anything is installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensureInstalled } from './install.js';
import { ROOT } from './run.js';

// The commands of one stage run side by side: fetching waits for the network, and building uses one core.
const STATIC = [['npm run generate'], ['npm run lint', 'npm run types']];

/** `npm run test:quick` builds nothing, and needs no program but Node. */
const QUICK = [...STATIC, ['npx vitest run --project unit --exclude "**/*.property.test.ts"']];

const ALL = [
  ...STATIC,
  ['npm run build', 'npx tsx e2e/support/fetch-programs.ts'],
  ['npx vitest run --project unit'],
  ['npx vitest run --project programs'],
  ['npx playwright test --grep-invert @slow'],
];

async function passes(command) {
  console.log(`\n== ${command}`);
  const started = Date.now();
  const [status] = await once(spawn(command, { cwd: ROOT, shell: true, stdio: 'inherit' }), 'close');
  console.log(`== ${command}: ${status === 0 ? 'passed' : 'FAILED'} in ${Math.round((Date.now() - started) / 1000)} s`);
  return status === 0;
}

await ensureInstalled();
for (const stage of process.argv.includes('--quick') ? QUICK : ALL) {
  if ((await Promise.all(stage.map(passes))).includes(false)) process.exit(1);
}
