// npm run bench -- [NAME…] [--scale 1]. Each other file in this folder is a benchmark, and prints rows of one table.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus, loadavg, totalmem } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { TABLE_HEAD } from './scale/report.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'run.ts')
  .map((file) => basename(file, '.ts'));

if (positionals.some((name) => !names.includes(name)) || !(Number(values.scale) >= 0.1)) {
  console.error(`usage: npm run bench -- [${names.join(' | ')}]… [--scale 0.1 or more]`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${machine}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}, scale ${values.scale}\n`);
console.log(TABLE_HEAD);
for (const name of positionals.length > 0 ? positionals : names) {
  const started = performance.now();
  // In a process of its own, where no other's garbage or remembered results count.
  const { status } = spawnSync(process.execPath, [...process.execArgv, join(import.meta.dirname, `${name}.ts`)], {
    stdio: 'inherit',
    env: { ...process.env, BENCH_SCALE: values.scale },
  });
  console.error(
    `${name} ${status === 0 ? 'took' : 'FAILED after'} ${Math.round((performance.now() - started) / 1_000)} s`,
  );
  if (status !== 0) process.exitCode = 1;
}
