// What REST answers is what its OpenAPI document says, and GraphQL and the CLI say the same.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { valueAt } from '../common/field.ts';
import { MAX_SIDE } from '../server/api/limits.ts';
import { httpRoute, PLATFORM } from './changes/site.ts';
import { EXAMPLE, type Server, serve, signalbox, tempFolder } from './support/signalbox.ts';

const example = (file: string) => readFileSync(join(EXAMPLE, file), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ name: relative(folder, path), text: readFileSync(path, 'utf8') }));

const DESIGN = example('../shop.routedesign.yaml');
const ref = (apiVersion: string, kind: string, name: string, namespace = 'shop') => ({
  apiVersion,
  kind,
  namespace,
  name,
});

/** It has every effect that comes as data. */
const DRAFT = {
  files: [
    { name: 'design.yaml', text: DESIGN },
    {
      name: 'web.yaml',
      text: example('shop/web.yaml').replace('      containers:', '      dnsPolicy: Default\n      containers:'),
    },
    { name: 'cart.yaml', text: example('shop/cart.yaml').replace(/(kind: Service.*?app: )cart/s, '$1carts') },
    { name: 'metallb.yaml', text: example('bgp/metallb.yaml').replace('113.10-', '113.11-') },
    {
      name: 'policy.yaml',
      text: '{apiVersion: traefik.io/v1alpha1, kind: MiddlewareTCP, metadata: {name: login}, spec: {}}',
    },
  ],
  deletions: [
    ref('eventing.knative.dev/v1', 'Trigger', 'reindex'),
    ref('frrk8s.metallb.io/v1beta1', 'FRRConfiguration', 'office', 'frr-k8s-system'),
  ],
};

const URLS = [
  'api.example.com/v1/cart/checkout',
  'search.example.com/',
  'discover.example.com/',
  'nowhere.example.com/',
];
const REQUESTS = URLS.map((url) => ({ request: { url: `http://${url}` } }));
const WEB = { kind: 'Deployment', namespace: 'shop', name: 'web' };
const DEFAULT_DENY =
  '{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: shop}, spec: {}}';
const ALLOW_NOTHING =
  '{apiVersion: security.istio.io/v1, kind: AuthorizationPolicy, metadata: {name: none, namespace: istio-system}, spec: {}}';
const SOURCE = { kind: 'PingSource', namespace: 'shop', name: 'nightly-reindex' };

/** Each is asked of the example as it is, and with the draft. */
const QUESTIONS: Record<string, object[]> = {
  check: [{}, { first: 1 }],
  plan: [{}, { manifests: DEFAULT_DENY }],
  'plan/download': [{ format: 'MANIFESTS' }, { format: 'PATCH', deletions: [] }],
  compare: [
    { old: { files: filesIn(EXAMPLE) }, new: { files: [...DRAFT.files, { name: 'bad.yaml', text: 'kind: [' }] } },
  ],
  trace: REQUESTS,
  'trace/remedy': [{ ...REQUESTS[0], manifests: ALLOW_NOTHING }],
  journey: REQUESTS,
  reach: [{ from: WEB, to: { ...WEB, kind: 'Service', name: 'cart' }, port: 80, manifests: DEFAULT_DENY }],
  'reach/neighbours': [{ of: WEB }],
  'reach/matrix': [{ namespace: 'shop' }],
  'routes/hosts': [{}],
  'routes/preview': [{}],
  'routes/convert': [{ target: 'ingress', objects: [ref('networking.istio.io/v1', 'VirtualService', 'api')] }],
  migrate: [{ gatewayClass: 'envoy' }],
  'bgp/nodes': [{}],
  'bgp/groups': [{}],
  'bgp/config': [{ node: 'node-a1' }],
  'bgp/conflicts': [
    { manifests: example('bgp/racks.yaml').replaceAll('name: rack-', 'name: rival-').replaceAll('64601', '64699') },
  ],
  'bgp/explain': [{ node: 'node-a1', peer: '10.0.1.1', prefix: '203.0.113.10/32' }],
  'bgp/diff': [{ node: 'node-a1', other: 'node-b1' }],
  'bgp/status': [{}],
  'metallb/services': [{}, { service: 'istio-system/istio-ingressgateway' }],
  'metallb/pools': [{}],
  'bgp/form': [{ configuration: example('bgp/office.yaml'), edits: [{ peer: '10.0.0.6', nodes: 'rack in (' }] }],
  workloads: [{}],
  'workloads/select': [{ selector: 'app=cart' }, { selector: 'app=carts' }],
  'workloads/graph': [{ object: WEB }],
  'workloads/offers': [{ object: { ...WEB, name: 'stock-sync' }, host: 'stock.example.com' }],
  'workloads/preview': [{ manifests: example('shop/fulfilment.yaml') }],
  'dns/pod': [{ pod: WEB }],
  'dns/lookup': [{ pod: WEB, name: 'cart' }],
  'dns/audit': [{}],
  'events/kinds': [{}],
  'events/sources': [{}],
  'events/source': [{ source: SOURCE }],
  'events/flow': [{}],
  'events/trace': [{ from: SOURCE }],
};
const WRITING_ROUTES = ['apply', 'history', 'history/change', 'history/dismiss'];

let server: Server;
let openApi: { paths: Record<string, object> };
const ajv = new Ajv2020({ strict: false, allErrors: true });

beforeAll(async () => {
  server = await serve(['--dir', tempFolder(EXAMPLE)]);
  openApi = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  ajv.addSchema(closed(openApi), 'api');
});
afterAll(() => server.stop());

/** The document leaves objects open for later releases. Today's answers may hold only what it names. */
function closed(document: object): object {
  const close = (schema: object) =>
    ['properties', 'allOf', '$ref', 'anyOf', 'oneOf'].some((key) => key in schema)
      ? { ...schema, unevaluatedProperties: false }
      : schema;
  const mapValues = (record: object) =>
    Object.fromEntries(Object.entries(record).map(([name, it]) => [name, close(it)]));
  return JSON.parse(JSON.stringify(document), (key, value) => {
    if (key === 'properties') return mapValues(value);
    return ['schema', 'items', 'additionalProperties'].includes(key) && typeof value === 'object'
      ? close(value)
      : value;
  });
}

function faultsIn(route: string, answer: unknown) {
  const place = `/paths/${`/api/v1/${route}`.replaceAll('/', '~1')}/post/responses/200/content/application~1json/schema`;
  ajv.validate(`api#${place}`, answer);
  return (ajv.errors ?? []).map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
}

async function checked(route: string, body: object, on = server) {
  const answer = await on.rest(route, body);
  expect(answer.detail).toBeUndefined();
  expect(faultsIn(route, answer)).toEqual([]);
  return answer;
}

async function data(query: string, variables = {}) {
  const { data, errors } = await server.graphql(query, variables);
  expect(errors).toBeUndefined();
  return data;
}

describe('REST answers fit their schemas', () => {
  test('every route is asked', () => {
    const routes = Object.keys(openApi.paths).flatMap((path) => /^\/api\/v1\/(.*)/.exec(path)?.[1] ?? []);
    expect(routes.sort()).toEqual([...Object.keys(QUESTIONS), ...WRITING_ROUTES].sort());
  });

  test.each(Object.entries(QUESTIONS))('%s', async (route, bodies) => {
    for (const body of bodies) for (const draft of [{}, DRAFT]) await checked(route, { ...draft, ...body });
  });

  test('apply and the history', async () => {
    const folder = tempFolder(EXAMPLE);
    const state = tempFolder();
    const own = await serve(['--dir', folder], { XDG_STATE_HOME: state });
    onTestFinished(async () => void (await own.stop()));
    const { id: planId } = await own.rest('plan', DRAFT);
    const { changeId: id } = await checked('apply', { ...DRAFT, planId, force: true, reason: 'A test.' }, own);
    expect((await checked('history', { first: 1 }, own)).changes).toMatchObject([{ id }]);
    await checked('history/change', { id }, own);

    // As a crash would leave it.
    const [record] = filesIn(state).filter(({ name }) => name.includes(id));
    writeFileSync(join(state, record.name), record.text.replace('"APPLIED"', '"UNFINISHED"'));
    expect((await checked('history/dismiss', { id }, own)).change.state).toBe('DISMISSED');
  });

  test('a member that is undocumented, missing or of another type is noticed, at any depth', async () => {
    const answer = await server.rest('check', DRAFT);
    const [finding] = answer.findings;
    for (const wrong of [
      { ...answer, extra: 1 },
      { ...answer, findings: [{ ...finding, object: { ...finding.object, extra: 1 } }] },
      { ...answer, findings: [{ ...finding, code: undefined }] },
      { ...answer, findings: [{ ...finding, severity: 'GRAVE' }] },
    ])
      expect(faultsIn('check', wrong)).not.toEqual([]);
  });
});

const FINDING = 'code severity message path subject object { kind name }';
const PLAN = `verdict { hasEffects concerns summary reasons { concern message } } effects { id title headline sentences }
  changes { action diff verdict object { kind name } } undecidedRequests { reason } warnings { code message }
  findings { introduced { ${FINDING} } fixed { ${FINDING} } } darkHosts { hosts reason } sourceGaps { cause reason }`;

describe('GraphQL and REST agree on', () => {
  test('a plan', async () => {
    const rest = await server.rest('plan', DRAFT);
    const { plan } = await data(
      `query($view: ViewInput!) { plan(view: $view) { id ${PLAN}
        pods { podsBefore podsAfter leftEmpty } dns { object { name } } events { shift } designTests { passed message }
        requests(first: 500) { items { kind summary from to } } nodes(first: 500) { items { name diff } } } }`,
      { view: DRAFT },
    );

    expect(rest).toMatchObject({
      ...plan,
      requests: plan.requests.items,
      nodes: plan.nodes.items,
    });
    expect(plan.effects.map(({ id }) => id).join(' ')).toBe(
      'dark-hosts requests design-tests bgp pods metallb dns events',
    );
  });

  test.each([
    {},
    { severity: 'ERROR' },
    { areas: ['bgp', 'dns'] },
    { text: 'CART', namespace: 'shop', folded: true },
    { object: ref('v1', 'Service', 'cart') },
  ])('the findings that fit %j', async (filter) => {
    const { state } = await data(
      `query($view: ViewInput, $filter: FindingFilter) { state(view: $view) {
          findings(filter: $filter, first: 500) { totalCount items { ${FINDING} } } } }`,
      { view: DRAFT, filter },
    );
    const { totalCount, items } = state.findings;

    expect(totalCount).toBeGreaterThan(0);
    expect(await server.rest('check', { ...DRAFT, filter })).toMatchObject({
      totalCount,
      findings: items,
      nextCursor: null,
    });
  });

  test.each(REQUESTS)('the trace and the journey of $request.url', async ({ request }) => {
    const { state } = await data(
      `query($request: TraceRequestInput!) { state { trace(request: $request) { outcome backends { service percent } }
        journey(request: $request) { stops { id stage name } legs { from to state reason } } } }`,
      { request },
    );

    expect(await server.rest('trace', { request })).toMatchObject(state.trace);
    expect(await server.rest('journey', { request })).toMatchObject(state.journey);
  });

  test('hosts, frr.conf and resolv.conf', async () => {
    const { state } =
      await data(`{ state { routeHosts(first: 500) { items { host } } bgp { node(name: "node-a1") { config } }
      dnsPod(ref: {apiVersion: "apps/v1", kind: "Deployment", namespace: "shop", name: "web"}) { nameservers { text } searches { text } } } }`);

    expect((await server.rest('routes/hosts', { first: 500 })).hosts).toMatchObject(state.routeHosts.items);
    expect((await server.rest('bgp/nodes')).nodes).toContainEqual(
      expect.objectContaining({ name: 'node-a1', ...state.bgp.node }),
    );
    const { nameservers, searches } = await server.rest('dns/pod', { pod: WEB });
    expect([...nameservers, ...searches]).toEqual(
      Object.values(state.dnsPod)
        .flat()
        .map(({ text }) => text),
    );
  });
});

describe('pages add up to the list', () => {
  test.each([
    ['plan', 'changePage', 'changes', '{ diff }'],
    ['plan', 'gapPage', 'undecidedRequests', '{ reason }'],
    ['plan', 'findingPage', 'findings.introduced', '{ message }'],
    ['plan.verdict', 'reasonPage', 'reasons', '{ message }'],
    ['state', 'namespacePage', 'namespaces', ''],
  ])('%s.%s', async (owner, paged, whole, fields) => {
    const nested = (path: string, inner: string) =>
      path
        .split('.')
        .reduceRight(
          (within, name, index, names) => `${name} ${index === names.length - 1 ? within : `{ ${within} }`}`,
          inner,
        );
    const ask = async (selection: string) => {
      const query = nested(owner, `{ ${selection} }`).replace(' ', '(view: $view) ');
      return valueAt(await data(`query($view: ViewInput!) { ${query} }`, { view: DRAFT }), owner.split('.'));
    };
    const items = [];
    for (let after = ''; after !== null; ) {
      const page = (await ask(`${paged}(first: 2, after: "${after}") { nextCursor items ${fields} }`))[paged];
      items.push(...page.items);
      after = page.nextCursor;
    }

    expect(items).not.toEqual([]);
    expect(items).toEqual(valueAt(await ask(nested(whole, fields)), whole.split('.')));
  });

  test('/check', async () => {
    const first = await server.rest('check', { ...DRAFT, first: 2 });
    const rest = await server.rest('check', { ...DRAFT, after: first.nextCursor });

    expect(first.findings).toHaveLength(2);
    expect([...first.findings, ...rest.findings]).toEqual((await server.rest('check', DRAFT)).findings);
  });
});

test('objects takes a kind as kubectl does, and refuses a misspelt one', async () => {
  const count = (kind: string) => server.graphql(`{ state { objects(kind: "${kind}") { totalCount } } }`);

  expect((await count('Deployment')).data.state.objects.totalCount).toBeGreaterThan(0);
  expect(await count('deploy')).toEqual(await count('Deployment.apps'));
  expect((await count('Deploymnet')).errors).toMatchObject([
    { message: expect.stringContaining('Did you mean "Deployment"?'), extensions: { code: 'BAD_INPUT' } },
  ]);
});

describe('compare', () => {
  const site = { 'platform.yaml': PLATFORM, 'routes/a.yaml': httpRoute('a') };
  const chart = (text: string) => ({ ...site, 'chart/Chart.yaml': 'name: c', 'chart/templates/route.yaml': text });
  const vault = (text: string) => ({ ...site, 'sealed.yaml': `$ANSIBLE_VAULT;1.1;AES256\n${text}\n` });
  const side = (files: Record<string, string>) => ({
    files: Object.entries(files).map(([name, text]) => ({ name, text })),
  });

  test.each([
    ['no change', site, []],
    ['a new route', { ...site, 'routes/b.yaml': httpRoute('b') }, []],
    ['a deleted route', { 'platform.yaml': PLATFORM }, ['OUTAGE']],
    ['a broken file', { ...site, 'b.yaml': 'kind: [' }, ['UNDECIDED']],
    ['a new template', chart('kind: {{ .Values.kind }}'), ['UNDECIDED']],
  ])('says of %s what signalbox diff --raw says', async (_, files, concerns) => {
    const sides = { old: side(site), new: side(files) };
    const rest = await checked('compare', sides);
    const { stdout } = signalbox(['diff', tempFolder(site), '.', '--raw', '-o', 'json'], { cwd: tempFolder(files) });
    const { compare } = await data(
      `query($old: ManifestsInput!, $new: ManifestsInput!) { compare(old: $old, new: $new) {
        plan { ${PLAN} } newRead { objects files } problemPage { items { message } } } }`,
      sides,
    );
    const withoutOldFolder = stdout.replace(/"[^"]*\/folder-\w+\//g, '"');

    expect(rest.verdict.concerns).toEqual(concerns);
    expect(rest).toEqual(JSON.parse(withoutOldFolder));
    expect(rest).toMatchObject({
      ...compare.plan,
      read: { new: compare.newRead },
      problems: compare.problemPage.items,
    });
  });

  test('a change to an encrypted file is undecided', async () => {
    const { verdict } = await server.rest('compare', { old: side(vault('6162')), new: side(vault('6364')) });
    expect(verdict.concerns).toEqual(['UNDECIDED']);
  });

  test.each(['Error: chart not found', '{"message": "Not Found"}'])(
    '"manifests" that is %s is not safe',
    async (manifests) => {
      expect(await server.rest('compare', { old: {}, new: { manifests } })).toMatchObject({
        verdict: { concerns: ['UNDECIDED'] },
        problems: [{ location: { file: 'manifests', line: 1 } }],
      });
    },
  );

  test('takes the outages that are meant', async () => {
    const body = { old: side(site), new: { manifests: PLATFORM }, acceptOutages: ['a.example.com'] };
    expect((await server.rest('compare', body)).verdict).toMatchObject({
      concerns: [],
      accepted: [{ subject: 'a.example.com' }],
    });
  });

  test('has no id, and nothing to download', async () => {
    const ask = (selection: string) => server.graphql(`{ compare(old: {}, new: {}) { plan { ${selection} } } }`);
    expect((await ask('id')).data.compare.plan.id).toBe('');
    expect((await ask('download(format: PATCH) { text }')).errors[0].extensions.code).toBe('BAD_INPUT');
  });

  const times = <Item>(length: number, make: (index: number) => Item) =>
    Array.from({ length }, (_, index) => make(index));
  const namespaces = times(
    MAX_SIDE.objects + 1,
    (index) => `{apiVersion: v1, kind: Namespace, metadata: {name: n${index}}}`,
  );

  test.each([
    ['too much text', { manifests: '#'.repeat(MAX_SIDE.bytes + 1) }, 413, /"new" has more than 4,194,304 bytes/],
    [
      'too many files',
      { files: times(MAX_SIDE.files + 1, (index) => ({ name: `${index}`, text: '' })) },
      413,
      /2,000 files/,
    ],
    ['too many objects', { manifests: namespaces.join('\n---\n') }, 413, /2,000 objects/],
    ['two files of one name', { files: ['a.yaml', './a.yaml'].map((name) => ({ name, text: '' })) }, 400, /a\.yaml/],
    ['a misspelt member', { manifest: PLATFORM }, 400, /manifest/],
    ['a missing side', undefined, 400, /^new: /],
  ])('refuses %s', async (_, proposed, status, detail) => {
    expect(await server.rest('compare', { old: {}, new: proposed })).toMatchObject({
      status,
      detail: expect.stringMatching(detail),
    });
  });
});
