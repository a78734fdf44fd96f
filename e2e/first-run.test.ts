import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { freePorts } from './support/processes.ts';
import { signalbox, tempFolder } from './support/signalbox.ts';

const service = (name: string) => `apiVersion: v1\nkind: Service\nmetadata: {name: ${name}}\n`;
const BROKEN = 'apiVersion: v1\nkind: [\n';

describe('check', () => {
  test('says how much it read flat, and what separate environments define twice', () => {
    const cwd = tempFolder({
      'production/web.yaml': `${service('web')}---\n${service('cart')}`,
      'staging/web.yaml': `${service('web')}spec: {}\n`,
      'policy.yaml': 'apiVersion: cilium.io/v2\nkind: CiliumNetworkPolicy\nmetadata: {name: deny}\n',
      'values.yaml': 'replicaCount: 2\n',
    });
    const { status, stdout } = signalbox(['check', '.', '--raw'], { cwd });
    expect(stdout).toContain('Service default/web is defined more than once');
    expect([status, stdout]).toEqual([
      0,
      expect.stringContaining('Read 3 objects in 3 files; 1 not analysed; 1 file not read'),
    ]);
    expect(JSON.parse(signalbox(['check', '.', '--raw', '-o', 'json'], { cwd }).stdout)).toMatchObject({
      read: { objects: 3, files: 3, notAnalysed: 1, unreadFiles: 1, otherDefinitions: 1 },
      sourceGaps: [
        { cause: 'NOT_RENDERED', file: 'values.yaml' },
        { reason: expect.stringContaining('more than once') },
      ],
    });
  });

  test('names the cluster that files are laid over, and leaves it alone with --no-cluster', async () => {
    const [port] = await freePorts(1);
    const cwd = tempFolder({
      'web.yaml': service('web'),
      config: JSON.stringify({
        'current-context': 'prod',
        clusters: [{ name: 'prod', cluster: { server: `https://127.0.0.1:${port}` } }],
        contexts: [{ name: 'prod', context: { cluster: 'prod', user: 'me' } }],
        users: [{ name: 'me', user: {} }],
      }),
    });
    const check = (...flags: string[]) =>
      signalbox(['check', '-f', 'web.yaml', ...flags], { cwd, env: { KUBECONFIG: join(cwd, 'config') } });
    expect(check().stderr).toContain('The files are laid over the cluster prod. Add --no-cluster');
    expect(check('--no-cluster')).toMatchObject({ status: 0, stderr: '' });
  });
});

test('--exclude holds on every command that reads a folder', () => {
  const cwd = tempFolder({ 'apps/web.yaml': service('web'), 'apps/old/a.yaml': BROKEN, 'empty/README.md': '' });
  for (const args of [
    ['check', 'apps'],
    ['check', '--dir', 'apps'],
    ['diff', 'empty', 'apps'],
    ['plan', '--dir', 'empty', '-f', 'apps'],
  ]) {
    expect(signalbox(args, { cwd }).status).toBe(2);
    expect(signalbox([...args, '--exclude', 'apps/old'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  }
});

test.each([
  '\0GITCRYPT\0',
  '$ANSIBLE_VAULT;1.1;AES256\n',
  '-----BEGIN AGE ENCRYPTED FILE-----\n',
  '-----BEGIN PGP MESSAGE-----\n\n',
  'U2FsdGVkX1',
])('a file that starts with %j is passed over as encrypted, and its change is undecided', (header) => {
  const [old, proposed] = ['6231', '3634'].map((data) => tempFolder({ 'web.yaml': `${header}${data}\n` }));
  expect(signalbox(['check', old])).toMatchObject({ status: 0, stdout: expect.stringContaining(': Encrypted.') });
  expect(signalbox(['diff', old, proposed]).stdout).toMatch(
    /^Not known to be safe.*web\.yaml changes\. It is encrypted/s,
  );
});

test('repeated problems are counted', () => {
  const dir = tempFolder(Object.fromEntries([...'abcde'].map((name) => [`${name}.yaml`, BROKEN])));
  expect(signalbox(['check', dir]).stderr).toMatch(/^error: .* The same holds 4 more times, in .*\n$/);
  expect(signalbox(['trace', 'http://a.example/', '--dir', dir]).stderr).toMatch(/^warning: 5 problems in .*\n$/);
});

test('diff takes one side that does not exist, but not two', () => {
  const cwd = tempFolder({ 'shop/web.yaml': service('web') });
  const diff = (...sides: string[]) => signalbox(['diff', ...sides, '-o', 'json'], { cwd });
  expect(JSON.parse(diff('absent', 'shop').stdout).changes).toMatchObject([{ action: 'CREATE' }]);
  expect(JSON.parse(diff('shop', 'absent').stdout).changes).toMatchObject([{ action: 'DELETE' }]);
  expect(diff('shop', 'absent').stderr).toContain('absent does not exist, so it counts as empty');
  expect(diff('absent', 'missing')).toMatchObject({ status: 2, stderr: expect.stringContaining('Neither absent nor') });
});

test('an object with only a generateName is read, but not applied under a made-up name', () => {
  const input = service('web-').replace('name:', 'generateName:');
  expect(signalbox(['check', '-'], { input: `${input}---\n${input}` }).stdout).toContain('Read 2 objects');
  const { stdout } = signalbox(['plan', '--dir', tempFolder({}), '-f', '-', '-o', 'json'], { input });
  expect(JSON.parse(stdout).changes).toMatchObject([{ verdict: 'REJECTED' }]);
});
