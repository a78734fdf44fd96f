import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serve, signalbox, tempFolder } from '../support/signalbox.ts';
import { applyView, documents } from './support.ts';

const LOGIN = 'nginx.ingress.kubernetes.io/auth-url: "https://login.example.com/check"';
const PATH = '{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}';

const ingress = (hosts: string[], annotations = '') => `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, annotations: {${annotations}}}
spec:
  ingressClassName: nginx
  rules:
${hosts.map((host) => `    - host: ${host}\n      http: {paths: [${PATH}]}\n`).join('')}`;

const deployment = (image: string) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "${image}", ports: [{containerPort: 80}]}]}
`;

const HOSTS = ['shop.example.com', 'old.example.com'];
const STORED = {
  'platform.yaml': documents(
    'apiVersion: networking.k8s.io/v1\nkind: IngressClass\nmetadata: {name: nginx}\nspec: {controller: k8s.io/ingress-nginx}\n',
    'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 80}]}\n',
  ),
  'web.yaml': deployment('web:1'),
  'shop.yaml': ingress(HOSTS, LOGIN),
};

const CHANGES = {
  outage: { 'shop.yaml': ingress(['shop.example.com'], LOGIN) },
  exposure: { 'shop.yaml': ingress(HOSTS) },
  undecided: {
    'web.yaml': documents(deployment('web:1'), 'apiVersion: a.example/v1\nkind: Gadget\nmetadata: {name: a}\n'),
  },
  everyday: { 'web.yaml': deployment('web:2') },
};
const CONCERNS = ['outage', 'exposure', 'undecided'] as const;
const FIRST_LINES = {
  outage: /^Not safe: an outage of old\.example\.com/,
  exposure: /^Not safe: less protection for .*shop\.example\.com/,
  undecided: /^Not known to be safe: /,
  everyday: /^Safe: no request moves/,
};

type Change = keyof typeof CHANGES;

const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const isUntouched = (folder: string) => isDeepStrictEqual(contentsOf(folder), STORED);

function run(command: string, change: Change, ...flags: string[]) {
  const folder = tempFolder(STORED);
  const input =
    command === 'diff'
      ? [folder, tempFolder({ ...STORED, ...CHANGES[change] })]
      : ['--dir', folder, '-f', tempFolder(CHANGES[change])];
  return { ...signalbox([command, ...input, ...flags]), folder };
}

describe.each(['diff', 'plan', 'apply'])('the gate of %s', (command) => {
  it.each(CONCERNS)('fails on %s only when told to', (concern) => {
    const failed = run(command, concern, '--fail-on', CONCERNS.join());
    expect([failed.status, failed.stderr]).toEqual([1, expect.stringMatching(new RegExp(concern, 'i'))]);
    expect(isUntouched(failed.folder)).toBe(true);

    const passed = run(command, concern);
    expect([passed.status, passed.stdout]).toEqual([0, expect.stringMatching(FIRST_LINES[concern])]);
    expect(isUntouched(passed.folder)).toBe(command !== 'apply');
  });

  it('passes an everyday change, and a concern that is not named', () => {
    const { status, stdout } = run(command, 'everyday', '--fail-on', `error,warning,${CONCERNS}`);
    expect([status, stdout]).toEqual([0, expect.stringMatching(FIRST_LINES.everyday)]);
    expect(run(command, 'undecided', '--fail-on', 'outage,exposure').status).toBe(0);
  });

  it('passes an outage that is accepted by its name, and says so', () => {
    const accepting = (name: string) => run(command, 'outage', '--fail-on', 'outage', '--accept-outage', name);
    const { status, stdout } = accepting('old.example.com');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^.*the outage of old\.example\.com is accepted/)]);
    expect(accepting('shop.example.com')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('old.example.com'),
    });
    expect(run(command, 'exposure', '--fail-on', 'exposure', '--accept-outage', HOSTS.join()).status).toBe(1);
  });
});

it.each(['diff', 'plan'])('the Markdown of %s starts with the verdict', (command) => {
  for (const [change, line] of Object.entries(FIRST_LINES)) {
    const { stdout } = run(command, change as Change, '-o', 'markdown');
    expect(/^\*\*Signalbox · (.*)\*\*\n/.exec(stdout)?.[1]).toMatch(line);
  }
});

it('a misspelt concern is bad usage, not an open gate', () => {
  expect(run('diff', 'outage', '--fail-on', 'outages')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "outage"?'),
  });
});

describe('the gate of the API', () => {
  const viewOf = (change: Change) => ({ manifests: Object.values(CHANGES[change]).join('') });

  async function served() {
    const folder = tempFolder(STORED);
    const server = await serve(['--dir', folder]);
    onTestFinished(async () => void (await server.stop()));
    return { folder, server };
  }

  it('refuses each concern that failOn names, whatever force says, and records an accepted outage', async () => {
    const { folder, server } = await served();
    for (const concern of CONCERNS) {
      const refused = await applyView(server, viewOf(concern), { failOn: [concern.toUpperCase()], force: true });
      expect(refused).toMatchObject({ status: 422, detail: expect.stringMatching(new RegExp(concern, 'i')) });
    }
    expect(await applyView(server, viewOf('outage'), { failOn: ['outages'] })).toMatchObject({ status: 400 });
    expect(isUntouched(folder)).toBe(true);

    const view = { ...viewOf('outage'), acceptOutages: ['old.example.com'] };
    const verdict = {
      hasEffects: true,
      concerns: [],
      accepted: expect.arrayContaining([expect.objectContaining({ subject: 'old.example.com' })]),
    };
    expect(await server.rest('plan', view)).toMatchObject({ verdict });
    expect(await applyView(server, view, { failOn: ['OUTAGE'] })).toMatchObject({ verdict });
    expect(isUntouched(folder)).toBe(false);
    expect(JSON.stringify(await server.rest('history'))).toMatch(/[Aa]ccepted.*old\.example\.com/);
  });

  it('is the same in GraphQL', async () => {
    const { folder, server } = await served();
    const view = viewOf('outage');
    const { plan } = (
      await server.graphql(
        `query ($view: ViewInput!) { plan(view: $view) {
          id verdict { concerns } meant: verdict(acceptOutages: ["old.example.com"]) { concerns } } }`,
        { view },
      )
    ).data;
    expect(plan).toMatchObject({ verdict: { concerns: ['OUTAGE'] }, meant: { concerns: [] } });
    const apply = (names: string[]) =>
      server.graphql(
        `mutation ($view: ViewInput!, $id: String!, $names: [String!]) {
          apply(view: $view, planId: $id, failOn: [OUTAGE], acceptOutages: $names) { changeId } }`,
        { view, id: plan.id, names },
      );
    expect((await apply([])).errors).toMatchObject([{ message: expect.stringContaining('old.example.com') }]);
    expect(isUntouched(folder)).toBe(true);
    expect((await apply(['old.example.com'])).errors).toBeUndefined();
    expect(isUntouched(folder)).toBe(false);
  });
});
