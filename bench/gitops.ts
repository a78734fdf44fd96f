// `npx tsx bench/gitops.ts [RELEASES]`: rendering, against the calls of kustomize and helm that it needs.
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import {
  edit,
  fluxKustomization,
  GITOPS_EXAMPLE,
  gitRepository,
  helmRelease,
  read,
  renderingEnv,
  yaml,
} from '../e2e/gitops/support.ts';
import { PROJECT_ROOT } from '../e2e/support/programs.ts';
import { tempFolder } from '../e2e/support/signalbox.ts';

const ENVIRONMENTS = ['production', 'staging', 'development'];
const names = Array.from({ length: Number(process.argv[2] ?? 200) }, (_, index) => `app${index}`);

const copied = [
  'charts/web/Chart.yaml',
  'charts/web/values.yaml',
  'charts/web/templates/web.yaml',
  'infrastructure/gateway.yaml',
];
const release = (name: string): string =>
  yaml(helmRelease(name, { chart: './charts/web' }, { values: { host: `${name}.$\{DOMAIN}` } }));
const cwd = gitRepository({
  ...Object.fromEntries(copied.map((file) => [file, read(GITOPS_EXAMPLE, file)])),
  ...Object.fromEntries(names.map((name) => [`apps/${name}.yaml`, release(name)])),
  'apps/kustomization.yaml': yaml({
    resources: ['../infrastructure/gateway.yaml', ...names.map((name) => `${name}.yaml`)],
  }),
  ...Object.fromEntries(
    ENVIRONMENTS.flatMap((name) => [
      [`clusters/${name}/kustomization.yaml`, yaml({ resources: ['apps.yaml'] })],
      [
        `clusters/${name}/apps.yaml`,
        yaml(
          fluxKustomization('apps', { path: './apps', postBuild: { substitute: { DOMAIN: `${name}.example.com` } } }),
        ),
      ],
    ]),
  ),
});
const cache = tempFolder();
const env = { ...renderingEnv(), HOME: cache, XDG_CACHE_HOME: cache };
const call = (command: string, ...args: string[]): Promise<{ stdout: string }> =>
  promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 28 });
const signalbox = (...args: string[]): Promise<{ stdout: string }> =>
  call(process.execPath, join(PROJECT_ROOT, 'bin/signalbox.js'), ...args);

/** Prints the time on the clock, and the CPU time of all the processes, which other work on the machine disturbs less. */
async function timed(title: string, work: () => Promise<unknown>): Promise<[wall: number, cpu: number]> {
  const cpu = (): number =>
    read('/proc/self', 'stat')
      .split(' ')
      .slice(15, 17)
      .map(Number)
      .reduce((a, b) => a + b) * 10;
  const [started, used] = [performance.now(), cpu()];
  await work();
  const times: [number, number] = [performance.now() - started, cpu() - used];
  console.log(`${title}: ${(times[0] / 1_000).toFixed(1)} s, ${(times[1] / 1_000).toFixed(1)} s of CPU`);
  return times;
}

function printRatio(title: string, ours: number[], theirs: number[]): void {
  const [wall, cpu] = ours.map((time, index) => (time / (theirs[index] ?? 0)).toFixed(2));
  console.log(`${title}: ${wall}, by CPU ${cpu}`);
}

const inTurn = pLimit(availableParallelism());
// The three environments build the same folder of apps, so one call of kustomize serves them.
const bare = await timed('kustomize and helm alone', () =>
  Promise.all([
    ...['apps', ...ENVIRONMENTS.map((name) => `clusters/${name}`)].map((folder) =>
      inTurn(() => call('kustomize', 'build', '--load-restrictor=LoadRestrictionsNone', folder)),
    ),
    ...ENVIRONMENTS.flatMap((domain) =>
      names.map((name) =>
        inTurn(() => call('helm', 'template', name, 'charts/web', `--set=host=${name}.${domain}.example.com`)),
      ),
    ),
  ]),
);
rmSync(join(cache, 'signalbox'), { recursive: true, force: true });
const cold = await timed('check, cold', async () => {
  const { stdout } = await signalbox('check', '.', '-o', 'json');
  if (JSON.parse(stdout).sourceGaps.length > 0) throw new Error('Not everything was rendered.');
});
edit(cwd, 'apps/app0.yaml', 'host: app0', 'host: moved');
const warm = await timed('diff of one file, warm', async () => {
  const { stdout } = await signalbox('diff', '--base', 'main');
  if (!stdout.startsWith('Not safe')) throw new Error('The moved host was missed.');
});
printRatio('cold / programs (goal: 1.3)', cold, bare);
printRatio('warm / cold (goal: 0.1)', warm, cold);
