import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { toYamlDocuments } from '../common/yaml/read.ts';
import { ACCOUNTS, allow, claim, ISSUER, tokens } from '../server/features/routes/testing/authorization.ts';
import { BASICS, to, virtualService } from '../server/features/routes/testing/objects.ts';
import { freePorts } from './support/processes.ts';
import { EXAMPLE, serve, signalbox, tempFolder } from './support/signalbox.ts';

const DESIGN = `apiVersion: signalbox.dev/v1alpha1
kind: RouteDesign
metadata: {name: cli}
spec:
  target: knative
  ingressClass: istio.ingress.networking.knative.dev
  hosts: [cli.example.org]
  rules:
    - to: [{service: web, port: 80}]
`;
const SERVICE = '{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}\n';

describe('check', () => {
  test('exits 0 when all is well, and 1 on an ERROR unless the files are only a part', () => {
    expect(signalbox(['check', tempFolder({ 'a.yaml': DESIGN, 'b.yaml': SERVICE })]).status).toBe(0);

    const alone = signalbox(['check', '-', '-o', 'json'], { input: DESIGN });
    expect(JSON.parse(alone.stdout).findings).toMatchObject([
      { code: 'route/backend-not-found', object: { kind: 'RouteDesign' } },
    ]);
    expect(alone.status).toBe(1);
    expect(signalbox(['check', '-', '--partial'], { input: DESIGN }).status).toBe(0);
  });

  test('names a broken file, still checks the others, and exits 2', () => {
    const { status, stdout, stderr } = signalbox(['check', '.'], {
      cwd: tempFolder({ 'a.yaml': DESIGN.replace('hosts', 'hots'), 'b.yaml': 'apiVersion: v1\nkind: [\n' }),
    });

    expect(stdout).toContain('design/invalid');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: b\.yaml:\d+:\d+: Not valid YAML/)]);
  });
});

test('preview, plan and apply take stdin and -n, as kubectl does', () => {
  const dir = tempFolder(EXAMPLE);
  const run = (...args: string[]) => signalbox([...args, '--dir', dir, '-n', 'shop', '-f', '-'], { input: DESIGN });

  const previewed = parseAllDocuments(run('preview').stdout).map((document) => document.toJS().kind);
  expect(previewed).toEqual(['Ingress', 'VirtualService']);
  const { id } = JSON.parse(run('plan', '-o', 'json').stdout);
  expect(run('apply', '--plan-id', 'other').status).toBe(1);
  expect(run('apply', '--plan-id', id).stdout).toContain('Knative Ingress shop/cli created');
  expect(run('plan').stdout).toContain('UNCHANGED Knative Ingress shop/cli');
});

test('an empty pipe is warned of, as it would read as a safe change', () => {
  const dir = tempFolder(EXAMPLE);
  const warned = (input: string) => signalbox(['plan', '--dir', dir, '-n', 'shop', '-f', '-'], { input }).stderr;

  expect(warned('')).toContain('The draft holds no objects');
  expect(warned(DESIGN)).not.toContain('The draft holds no objects');
});

test.each([
  [['chekc'], /Did you mean check/],
  [['check', 'nowhere.yaml'], /nowhere\.yaml/],
  [['plan', '--dir', '.'], /Name what to change/],
  [['apply', '-f', '-'], /No cluster was found/],
  [['serve', '--kubeconfig', 'missing'], /missing/],
  [['serve', '--dir', 'nowhere'], /nowhere/],
])('%j exits 2 with the cause and no stack trace', (args, cause) => {
  const { status, stderr } = signalbox(args);

  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('with no cluster, serve shows a copy of the example; a busy port gets one line', async () => {
  const state = tempFolder();
  const server = await serve([], { XDG_STATE_HOME: state });
  try {
    expect((await server.graphql('{ source { isExample } }')).data.source.isExample).toBe(true);
    expect(readdirSync(join(state, 'signalbox/example/shop'))).toEqual(readdirSync(EXAMPLE));
    const { port } = new URL(server.url);
    expect(signalbox(['serve', '--port', port]).stderr).toBe(
      `error: Port ${port} is in use. Choose another with --port.\n`,
    );
  } finally {
    await server.stop();
  }
});

test('an unreachable cluster gets one line, from a command and from the server', async () => {
  const clusters = [{ name: 'gone', cluster: { server: `https://127.0.0.1:${await freePorts(1)}` } }];
  const contexts = [{ name: 'gone', context: { cluster: 'gone' } }];
  const file = join(
    tempFolder({ config: JSON.stringify({ clusters, contexts, 'current-context': 'gone' }) }),
    'config',
  );
  expect(signalbox(['check', '--kubeconfig', file]).stderr).toMatch(/^error: .* it refuses connections\.\n$/);

  const server = await serve(['--kubeconfig', file]);
  try {
    await expect.poll(() => server.output().match(/it refuses connections/g)?.length, { timeout: 20_000 }).toBe(1);
  } finally {
    await server.stop();
  }
});

test('an answer that leaves out a broken file or a misspelt kind says so', () => {
  const broken = { 'broken.yaml': 'apiVersion: v1\nkind: Service\nmetadata:\n\tname: a\n' };
  const misspelt = { 'misspelt.yaml': '{apiVersion: v1, kind: Servcie, metadata: {name: a}}' };
  const warned = (files: Record<string, string>) =>
    signalbox(['trace', 'http://a.example.com/', '--dir', tempFolder(files)]).stderr;
  expect(warned(broken)).toMatch(/^warning: broken\.yaml:4:1: .* tab.*\n$/);
  expect(warned(misspelt)).toMatch(/^warning: misspelt\.yaml:1:\d+: .* Did you mean "Service"\? It is left out\.\n$/);
  expect(warned({ ...broken, ...misspelt })).toMatch(/^warning: 2 problems in broken\.yaml and misspelt\.yaml .*\n$/);
});

test('a trace takes a token’s claims, and refuses what is no JSON object', () => {
  const policies = [tokens('login'), allow('staff', [claim('groups', 'admins')])];
  const folder = tempFolder({
    'site.yaml': toYamlDocuments([...BASICS, ...ACCOUNTS, virtualService('site', [to('one')]), ...policies]),
  });
  const trace = (claims: unknown) =>
    signalbox(['trace', 'http://a.test/', '--dir', folder, '-o', 'json', '--jwt', JSON.stringify(claims)]);
  const statusFor = (group: string) => JSON.parse(trace({ iss: ISSUER, groups: [group] }).stdout).delivery.status;
  expect([statusFor('admins'), statusFor('guests')]).toEqual(['REACHES', 'BLOCKED']);
  expect(trace('eyJhbGciOi').stderr).toContain('--jwt takes a token');
});
