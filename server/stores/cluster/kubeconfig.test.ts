import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { findContexts, loadContext } from './kubeconfig.ts';

let home: string;
let source: { serviceAccountFolder: string };

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'signalbox-kubeconfig-'));
  source = { serviceAccountFolder: join(home, 'account') };
  vi.stubEnv('HOME', home);
  vi.stubEnv('USERPROFILE', home);
  vi.stubEnv('KUBECONFIG', '');
  vi.stubEnv('KUBERNETES_SERVICE_HOST', '::1');
  vi.stubEnv('KUBERNETES_SERVICE_PORT', '6443');
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function write(name: string, text: string) {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

const config = (name: string, user = '{}') => `
current-context: ${name}
contexts: [{name: ${name}, context: {cluster: shared, user: ${name}}}]
clusters: [{name: shared, cluster: {server: "https://${name}.invalid/"}}]
users: [{name: ${name}, user: ${user}}]`;

it('finds no cluster where there is none', async () => {
  expect(await findContexts(source)).toEqual({ names: [], current: undefined });
  await expect(loadContext(source, undefined)).rejects.toThrow('No cluster was found');
});

it("prefers the flag to KUBECONFIG, that to the home folder, and that to the pod's account", async () => {
  write('account/token', 'token');
  write('account/namespace', 'signalbox\n');
  expect(await loadContext(source, undefined)).toMatchObject({
    name: 'in-cluster',
    server: 'https://[::1]:6443',
    namespace: 'signalbox',
    user: { tokenFile: join(home, 'account/token') },
  });
  write('.kube/config', config('home'));
  expect((await findContexts(source)).names).toEqual(['home']);
  vi.stubEnv('KUBECONFIG', write('variable', config('variable')));
  expect((await findContexts(source)).names).toEqual(['variable']);
  expect((await findContexts({ ...source, kubeconfig: write('flag', config('flag')) })).names).toEqual(['flag']);
});

it('merges files so that the first wins, and passes over those that are missing or empty', async () => {
  const files = [
    join(home, 'absent'),
    write('empty', ''),
    write('a', `\uFEFF${config('a')}`),
    '',
    write('b', config('b')),
  ];
  vi.stubEnv('KUBECONFIG', files.join(delimiter));
  expect(await findContexts(source)).toEqual({ names: ['a', 'b'], current: 'a' });
  expect((await loadContext(source, 'b')).server).toBe('https://a.invalid');
});

it('reads paths from where the file is', async () => {
  const kubeconfig = write('team/config', config('a', '{tokenFile: token, exec: {command: ./login}}'));
  const { user } = await loadContext({ kubeconfig }, undefined);
  expect([user.tokenFile, user.exec?.command]).toEqual([join(home, 'team/token'), join(home, 'team/login')]);
});

it.each([
  [config('staging'), 'stagign', 'no context "stagign". Did you mean "staging"?'],
  [config('a').replace('current-context: a', ''), undefined, 'no current context. Choose a with --context.'],
  [config('a').replace('user: a', 'user: b'), undefined, 'the user "b", which is not defined'],
  [config('a').replace('https://', 'ftp://'), undefined, 'no valid server URL'],
  [config('a', '{token: [x]}'), undefined, 'wrong at users[0].user.token'],
  ['users:\n- token: "s3cret\n- {', undefined, /config:\d: The kubeconfig is not valid YAML\.$/],
])('explains fault %#', async (text, context, message) => {
  await expect(loadContext({ kubeconfig: write('config', text) }, context)).rejects.toThrow(message);
});
