// Rendering three environments, against the calls of kustomize and helm that it needs.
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
import { scaled, timeProcesses } from './scale/measure.ts';
import { against } from './scale/report.ts';

const ENVIRONMENTS = ['production', 'staging', 'development'];
const names = Array.from({ length: scaled(200) }, (_, index) => `app${index}`);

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

const inTurn = pLimit(availableParallelism());
// The three environments build the same folder of apps, so one call of kustomize serves them.
const bare = await timeProcesses(() =>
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
const cold = await timeProcesses(async () => {
  const { stdout } = await signalbox('check', '.', '-o', 'json');
  if (JSON.parse(stdout).sourceGaps.length > 0) throw new Error('Not everything was rendered.');
});
edit(cwd, 'apps/app0.yaml', 'host: app0', 'host: moved');
const warm = await timeProcesses(async () => {
  const { stdout } = await signalbox('diff', '--base', 'main');
  if (!stdout.startsWith('Not safe')) throw new Error('The moved host was missed.');
});
const work = `\`check\` of ${names.length} Helm releases in 3 environments, with no cache`;
against('kustomize and helm alone')(work, 's', cold.seconds, bare.seconds, 1.3);
against('that check')('`diff --base` of one of its files, with the cache', 's', warm.seconds, cold.seconds, 0.1);
