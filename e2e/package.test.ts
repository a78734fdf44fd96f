import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from './support/programs.ts';
import { serve, tempFolder } from './support/signalbox.ts';

test('the tarball, installed elsewhere, checks files and serves the example with its pages', async () => {
  const project = tempFolder({ 'package.json': '{"private": true}' });
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd, encoding: 'utf8' });
  const tarball = npm(PROJECT_ROOT, 'pack', '--pack-destination', project).trim().split('\n').at(-1);
  npm(project, 'install', `./${tarball}`, '--prefer-offline', '--no-audit', '--no-fund');
  const launcher = join(project, 'node_modules/.bin/signalbox');

  const checked = spawnSync(launcher, ['check', 'node_modules/signalbox/examples/shop', '-o', 'json'], {
    cwd: project,
    encoding: 'utf8',
  });
  expect(JSON.parse(checked.stdout).findings).toContainEqual(
    expect.objectContaining({ code: 'knative/visibility-ignored' }),
  );

  const server = await serve(['--example'], { XDG_STATE_HOME: tempFolder() }, launcher);
  try {
    const page = await (await fetch(`${server.url}/routes/design/`)).text();
    const [script] = /\/_next\/static\/[^"]+\.js/.exec(page) ?? [];
    expect((await fetch(server.url + script)).headers.get('content-type')).toContain('javascript');
    expect((await server.graphql('{ source { isExample } }')).data.source.isExample).toBe(true);
  } finally {
    await server.stop();
  }
});
