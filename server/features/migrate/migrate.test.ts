import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import { ingressClass, nginxIngress, TLS, workload } from '../routes/testing/nginx.ts';
import { backend, gatewayApi, HOST, httpRoute, object, path, service } from '../routes/testing/objects.ts';
import type { MigrationQuestion } from './migrate.ts';
import { migrated, seen, stateOf } from './testing.ts';

const LOGIN = { 'auth-url': 'http://login.app.svc.cluster.local/check' };
const REWRITE = nginxIngress('api', ['~/api(/|$)(.*) two'], { 'rewrite-target': '/$2' }, { age: 2 });
const WEB = nginxIngress('web', ['/ one']);

function run(objects: KubeObject[], question: Partial<MigrationQuestion> = {}, keys = {}) {
  const migration = migrated(stateOf(objects, keys), question);
  const [host] = migration.hosts;
  if (!host) throw new Error('There is no host.');
  const spec = (kind: string, name?: string) =>
    JSON.parse(
      JSON.stringify(
        migration.objects.find((it) => it.kind === kind && (!name || it.metadata.name === name))?.spec ?? null,
      ),
    );
  return {
    ...migration,
    ...host,
    names: migration.objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`),
    spec,
    moves: host.compared.moves.map(({ summary }) => summary),
    asked: host.tasks.map(({ path, reason }) => (path?.[0] === 'metadata' ? `${path.at(-1)}`.split('/')[1] : reason)),
    ends: (url: string, more = {}) => seen(migration.after, { url, ...more }),
  };
}

describe('what is written', () => {
  it('is one route for an Ingress, with a second for the redirect, and says what the redirect changes', () => {
    const { verdict, names, spec, minorDifferences } = run([nginxIngress('web', ['/ one', '/docs/ two'], {}, TLS)]);
    expect([verdict, names]).toEqual(['SAME', ['Gateway nginx', 'HTTPRoute web', 'HTTPRoute web-redirect']]);
    expect(spec('HTTPRoute', 'web').rules.map((it) => it.matches[0].path)).toEqual([
      { type: 'PathPrefix', value: '/docs' },
      { type: 'Exact', value: '/docs' },
      { type: 'PathPrefix', value: '/' },
    ]);
    expect(minorDifferences.map(({ kind }) => kind)).toEqual(['REDIRECT_FORM', 'UNUSUAL_PATH', 'UNDERSCORE']);
  });

  it('is a plain prefix where a regex and its rewrite come to no more', () => {
    const { verdict, spec } = run([nginxIngress('web', ['~/(.*) one'], { 'rewrite-target': '/$1' })], {
      gatewayClass: 'other',
    });
    expect([verdict, spec('HTTPRoute').rules]).toEqual(['SAME', [{ ...path('/'), ...backend('one') }]]);
  });

  it('is exact on Envoy Gateway, with the plain rule and its differences on offer', () => {
    const exact = run([WEB, REWRITE]);
    expect([exact.verdict, exact.spec('HTTPRouteFilter').urlRewrite.path.replaceRegexMatch]).toEqual([
      'SAME',
      { pattern: '(?i)^/api(/|$)(.*)', substitution: '/\\2' },
    ]);
    const plain = run([WEB, REWRITE], { plain: [HOST] });
    expect([plain.verdict, plain.moves]).toEqual(['DIFFERS', exact.plain?.moves.map(({ summary }) => summary)]);
    expect(plain.moves).toEqual([expect.stringMatching(/a\.test\/ap(i|I).*: two → one/i)]);
  });

  it.each(['envoy', 'istio', 'traefik'])('keeps nginx’s order of regexes on %s', (gatewayClass) => {
    const regexes = nginxIngress(
      'api',
      ['~/api/.* two', '~/ap[a-z] three', '/a one'],
      { 'use-regex': 'true' },
      { age: 2 },
    );
    const { verdict, ends } = run([WEB, regexes, nginxIngress('v', ['~/api/v1/x(.*) one'], {}, { age: 3 })], {
      gatewayClass,
    });
    expect([verdict, ends(`${HOST}/API/v1`).services, ends(`${HOST}/api/v1/x`).services]).toEqual([
      'SAME',
      ['three'],
      ['one'],
    ]);
  });

  it('puts a prefix before every path without losing the slash after it', () => {
    const tls = { 'auth-tls-secret': 'app/ca' };
    const moved = run([
      nginxIngress('web', ['~/(.*) one'], { 'rewrite-target': 'https://b.test/org/$1', ...tls }, TLS),
    ]);
    expect([moved.verdict, Object.keys(moved.ends(`https://${HOST}/x`).shares)]).toEqual([
      'SAME',
      ['REDIRECT 302 https://b.test/org/x'],
    ]);
    const rewriting = [nginxIngress('web', ['~/(.*) one'], { 'rewrite-target': '/org/$1' })];
    expect(['envoy', 'istio'].map((gatewayClass) => run(rewriting, { gatewayClass }).verdict)).toEqual([
      'SAME',
      'NEEDS_HAND',
    ]);
  });

  it('repeats a canary wherever its Service is used, with the grant that it needs', () => {
    const canary = nginxIngress('next/web', ['/ beta'], { canary: 'true', 'canary-weight': '20' }, { age: 3 });
    const { hosts, names, ends } = run([
      WEB,
      nginxIngress('b', ['/x one'], {}, { host: 'b.test' }),
      canary,
      service('next/beta'),
    ]);
    expect(hosts.map(({ verdict }) => verdict)).toEqual(['SAME', 'SAME']);
    expect([names, ends('b.test/x').services]).toEqual([
      expect.arrayContaining(['ReferenceGrant beta-for-app']),
      ['one', 'beta'],
    ]);
  });

  it('stays within the API server’s limits', () => {
    const many = Array.from({ length: 70 }, (_, n) =>
      nginxIngress(
        `h${n}`,
        ['/ one'],
        {},
        { host: `h${n}.test`, tls: [{ hosts: [`h${n}.test`], secretName: `s${n}` }] },
      ),
    );
    const wide = nginxIngress(
      'wide',
      Array.from({ length: 20 }, (_, n) => `/p${n}/ one`),
    );
    const { hosts, objects: own, spec, names } = run([...many, wide]);
    expect([new Set(hosts.map(({ verdict }) => verdict)), spec('Gateway').listeners.length, own.length]).toEqual([
      new Set(['SAME']),
      64,
      3,
    ]);
    expect(names).toEqual(expect.arrayContaining(['Gateway nginx-2', 'HTTPRoute wide-2']));
  });

  it('gives each controller a Gateway of its own', () => {
    const inner = [
      ingressClass('inner', 'k8s.io/inner-ingress-nginx'),
      nginxIngress('b', ['/ two'], {}, { host: 'b.test', ingressClassName: 'inner' }),
    ];
    expect(run([WEB, ...inner]).hosts.map(({ gateway }) => gateway)).toEqual(['app/nginx', 'app/inner']);
    expect(() => run([WEB, ...inner], { gateway: 'app/edge' })).toThrow(
      /nginx and inner have controllers of their own/,
    );
  });

  it('uses an existing Gateway’s listeners where they fit, and adds the others', () => {
    const listeners = [{ name: 'web', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } }];
    const { verdict, spec, names } = run(
      [
        nginxIngress('web', ['/ one'], {}, TLS),
        gatewayApi('Gateway', 'infra/edge', { gatewayClassName: 'envoy', listeners }),
      ],
      { gateway: 'infra/edge' },
    );
    expect([verdict, spec('Gateway').listeners.map(({ name }) => name), names[0]]).toEqual([
      'SAME',
      ['web', 'https-a-test'],
      'ReferenceGrant cert-for-infra',
    ]);
  });

  it('lets no other site use credentials where nginx allowed `*`', () => {
    const { verdict, spec } = run([
      nginxIngress('web', ['/ one'], { 'enable-cors': 'true', 'proxy-read-timeout': '120' }),
    ]);
    const rule = spec('HTTPRoute').rules.at(-1);
    expect([verdict, rule.timeouts, rule.filters[0].cors.allowOrigins, rule.filters[0].cors.allowCredentials]).toEqual([
      'SAME',
      { request: '120s' },
      ['*'],
      undefined,
    ]);
  });
});

describe('guards', () => {
  it.each([
    ['a login', LOGIN, 'SecurityPolicy'],
    ['a range', { 'allowlist-source-range': '10.0.0.0/8, 192.0.2.7' }, 'SecurityPolicy'],
    ['a client certificate', { 'auth-tls-secret': 'app/ca' }, 'ClientTrafficPolicy'],
  ])('%s is a policy on Envoy Gateway, and elsewhere shuts its rule', (_, annotations, kind) => {
    const ingresses = [nginxIngress('admin', ['/admin two'], annotations, TLS)];
    const envoy = run(ingresses);
    expect([envoy.verdict, !!envoy.spec(kind), envoy.ends(`https://${HOST}/admin`).delivery]).toEqual([
      'SAME',
      true,
      'CONDITIONAL',
    ]);
    const istio = run(ingresses, { gatewayClass: 'istio' });
    expect([istio.verdict, istio.asked, istio.ends(`https://${HOST}/admin`).services]).toEqual([
      'NEEDS_HAND',
      Object.keys(annotations),
      [],
    ]);
  });

  it.each([
    [{ 'auth-url': 'https://login.test/' }, {}],
    [{ 'auth-url': 'http://login.app.svc/check?group=admin' }, {}],
    [{ 'auth-type': 'digest', 'auth-secret': 'users' }, {}],
    [
      { 'configuration-snippet': 'deny all;' },
      { 'allow-snippet-annotations': 'true', 'annotations-risk-level': 'Critical' },
    ],
    [{ 'allowlist-source-range': '10.0.0.0/8' }, { 'use-proxy-protocol': 'true' }],
  ])('%j is never written open, and comes first', (annotations, keys) => {
    const { verdict, tasks, ends } = run(
      [WEB, nginxIngress('admin', ['/admin one'], { ...annotations, 'default-backend': 'two' }, { age: 2 })],
      {},
      keys,
    );
    expect([verdict, tasks[0]?.isGuard, ends(`${HOST}/admin`).services, ends(`${HOST}/`).services]).toEqual([
      'NEEDS_HAND',
      true,
      [],
      ['one'],
    ]);
  });

  it('shuts every rule for a snippet of the ConfigMap that may turn callers away', () => {
    const guarded = run([WEB], {}, { 'location-snippet': 'allow 10.0.0.0/8; deny all;' });
    expect([guarded.tasks[0]?.isGuard, guarded.ends(`${HOST}/`).services]).toEqual([true, []]);
    expect(run([WEB], {}, { 'location-snippet': 'expires 1d;' }).ends(`${HOST}/`).services).toEqual(['one']);
  });

  it('still writes the client certificate of a rule that is shut for another guard', () => {
    const annotations = { 'auth-tls-secret': 'app/ca', 'auth-url': 'https://login.test/' };
    const { asked, names } = run([nginxIngress('web', ['/ one'], annotations, TLS)]);
    expect([asked, names]).toEqual([['auth-url'], expect.arrayContaining(['ClientTrafficPolicy nginx-https-a-test'])]);
  });

  it('shuts the whole host where another rule would take guarded requests to the same backend', () => {
    const admin = nginxIngress('admin', ['~/admin(/|$)(.*) one'], { ...LOGIN, 'rewrite-target': '/$2' }, { age: 2 });
    for (const gatewayClass of ['istio', 'traefik', 'other'])
      expect(run([WEB, admin], { gatewayClass, plain: [HOST] }).ends(`${HOST}/ADMIN/x`).services).toEqual([]);
    expect(run([WEB, admin], { plain: [HOST] }).ends(`${HOST}/ADMIN/x`).delivery).toBe('CONDITIONAL');
  });

  it('asks for a new Secret for passwords, and copies none', () => {
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'users', namespace: 'app' },
      stringData: { auth: 'ann:hunter2' },
    };
    const {
      asked,
      spec,
      objects: own,
    } = run([secret, nginxIngress('web', ['/ one'], { 'auth-type': 'basic', 'auth-secret': 'users' })]);
    expect([asked, spec('SecurityPolicy').basicAuth, JSON.stringify(own).includes('hunter2')]).toEqual([
      ['auth-type'],
      { users: { name: 'users-htpasswd' } },
      false,
    ]);
  });
});

describe('what is never the same', () => {
  it.each([
    ['server-snippet', 'add_header X 1;'],
    ['backend-protocol', 'HTTPS'],
    ['custom-http-errors', '404'],
    ['default-backend', 'two'],
    ['server-alias', 'shop.*'],
    ['upstream-vhost', '$service_name'],
  ])('%s needs a hand', (name, value) => {
    const { verdict, asked } = run(
      [nginxIngress('web', ['/ one'], { [name]: value })],
      {},
      { 'allow-snippet-annotations': 'true', 'annotations-risk-level': 'Critical' },
    );
    expect([verdict, asked]).toEqual(['NEEDS_HAND', [name]]);
  });

  it('a dropped Ingress, a missing certificate and a regex on an unknown class need a hand', () => {
    expect(run([nginxIngress('web', ['/ one'], { 'server-snippet': 'x' })]).tasks[0]?.reason).toMatch(
      /drops Ingress app\/web/,
    );
    expect(run([nginxIngress('web', ['/ one'], { 'force-ssl-redirect': 'true' })]).asked).toEqual([
      expect.stringContaining('no certificate'),
    ]);
    expect(
      run([nginxIngress('web', ['~/[0-9]+ one'], { 'use-regex': 'true' })], { gatewayClass: 'other' }).verdict,
    ).toBe('NEEDS_HAND');
  });

  it('a network policy that admits only nginx needs a hand', () => {
    const from = [{ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'ingress-nginx' } } }];
    const policy = object('networking.k8s.io/v1', 'NetworkPolicy', 'only-nginx', {
      podSelector: {},
      ingress: [{ from }],
    });
    expect(run([WEB, policy, workload('one')]).asked).toEqual([expect.stringMatching(/Network policies/)]);
  });

  it('TLS to a backend needs a hand unless both sides speak it alike', () => {
    const policy = (more = {}) =>
      gatewayApi('BackendTLSPolicy', 'tls', { targetRefs: [{ group: '', kind: 'Service', name: 'one', ...more }] });
    const secure = (more = {}) => nginxIngress('web', ['/ one'], { 'backend-protocol': 'HTTPS', ...more });
    expect(run([WEB, policy()]).asked).toEqual([expect.stringContaining('where nginx speaks plain HTTP')]);
    expect(run([WEB, policy({ sectionName: 'other' })]).verdict).toBe('SAME');
    expect(run([secure(), policy()]).verdict).toBe('SAME');
    expect(run([secure(), policy({ sectionName: 'other' })]).asked).toEqual(['backend-protocol']);
    expect(run([secure({ 'proxy-ssl-secret': 'app/client' }), policy()]).asked).toEqual(['proxy-ssl-secret']);
  });

  it('a name that is no hostname needs a hand, and stays off the Gateway', () => {
    const { asked, names } = run([nginxIngress('web', ['/ one'], {}, { host: 'shop.<your domain>' })]);
    expect([asked, names]).toEqual([[expect.stringContaining('is no hostname')], []]);
  });

  it('a denied path needs a hand', () => {
    expect(run([nginxIngress('web', ['/ one'], { 'auth-tls-secret': 'other/ca' }, TLS)]).asked).toEqual([
      expect.stringContaining('refuse the whole host'),
    ]);
  });

  it('a missing Service hides neither a difference nor a lost guard', () => {
    const api = nginxIngress('api', ['~/api(/|$)(.*) gone'], { 'rewrite-target': '/$2' }, { age: 2 });
    const ingresses = [nginxIngress('web', ['/ lost']), api];
    const exact = run(ingresses);
    expect([exact.verdict, exact.names, exact.minorDifferences[0]?.kind]).toEqual([
      'SAME',
      expect.arrayContaining(['HTTPRouteFilter api-rewrite']),
      'BROKEN_BACKEND',
    ]);
    expect(run(ingresses, { plain: [HOST] }).asked).toEqual([expect.stringContaining('Once that is mended')]);
    expect(run([nginxIngress('web', ['/ gone'], { 'auth-url': 'https://login.test/' })]).asked).toEqual(['auth-url']);
  });

  it('a redirect that keeps the query, a deeper name and a believed header differ', () => {
    expect(run([nginxIngress('web', ['/ one'], { 'app-root': '/ui' })]).moves).toEqual([
      expect.stringContaining('/ui?from=here'),
    ]);
    expect(run([nginxIngress('web', ['/ one'], {}, { host: '*.test' })]).moves).toEqual([
      expect.stringMatching(/^deeper\.any\.test/),
    ]);
    expect(run([WEB], {}, { 'use-forwarded-headers': 'true' }).moves).toEqual([
      expect.stringContaining('x-forwarded-host'),
    ]);
  });
});

describe('routes that are there already', () => {
  const gateway = gatewayApi('Gateway', 'main', {
    gatewayClassName: 'envoy',
    listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }],
  });
  const rewriting = (replacement: object) => ({ filters: [{ type: 'URLRewrite', urlRewrite: { path: replacement } }] });

  it('are compared, and nothing is written', () => {
    const { verdict, moves, names, stage } = run([
      nginxIngress('web', ['/docs/ one']),
      gateway,
      httpRoute('web', [{ ...path('/docs/'), ...backend('one') }]),
    ]);
    expect([verdict, names, stage, moves]).toEqual([
      'DIFFERS',
      [],
      'STORED',
      [expect.stringMatching(/docs: 301 to .* → one/)],
    ]);
  });

  it('differ where a rewrite is alike on the first example alone', () => {
    const ingress = nginxIngress('web', ['~/(.*) one'], { 'rewrite-target': '/$1' });
    const route = httpRoute('web', [
      { ...rewriting({ type: 'ReplaceFullPath', replaceFullPath: '/' }), ...backend('one') },
    ]);
    expect(run([ingress, gateway, route]).moves).toEqual([expect.stringContaining('path `/x` → `/`')]);
  });

  it('need a hand where they lose a login, and differ where they widen a range', () => {
    const route = httpRoute('web', [backend('one')]);
    expect(run([nginxIngress('web', ['/ one'], LOGIN), gateway, route]).tasks).toMatchObject([
      { isGuard: true, reason: expect.stringContaining('without that') },
    ]);
    const ingress = nginxIngress('web', ['/ one'], { 'allowlist-source-range': '10.0.0.0/9' });
    const written = run([ingress]).objects.map((it) =>
      JSON.parse(JSON.stringify(it).replace('10.0.0.0/9', '10.0.0.0/8')),
    );
    expect(run([ingress, ...written]).compared.moves).toMatchObject([{ request: { from: { ip: '10.128.0.1' } } }]);
  });

  it('count as done once they are stored, and the next host joins their Gateway', () => {
    const base = stateOf([
      nginxIngress('web', ['/ one'], {}, TLS),
      nginxIngress('b', ['/ two'], {}, { host: 'b.test', tls: [{ hosts: ['b.test'], secretName: 'b' }] }),
    ]);
    const { objects } = migrated(base, { hosts: [HOST] });
    expect(
      migrated(layDraft(base, { objects, deletions: [] })).hosts.map(({ stage, isDone }) => [stage, isDone]),
    ).toEqual([
      ['DRAFTED', false],
      ['PROPOSED', false],
    ]);
    const next = migrated(base.edit(objects));
    expect(next.hosts.map(({ verdict, isDone }) => [verdict, isDone])).toEqual([
      ['SAME', true],
      ['SAME', false],
    ]);
    expect(next.objects[0]).toMatchObject({
      spec: { listeners: [{ name: 'https-a-test' }, { name: 'http' }, { name: 'https-b-test' }] },
    });
  });
});

it('gives a session’s annotations one note, and says why an ExternalName fails', () => {
  const outside = withValueAt(service('outside'), ['spec'], {
    type: 'ExternalName',
    externalName: 'x.test',
    ports: [{ port: 80 }],
  });
  const ingress = nginxIngress('web', ['/ outside'], { affinity: 'cookie', 'session-cookie-name': 's' });
  expect(run([outside, ingress]).notCarriedOver.map(({ subject }) => subject)).toEqual([
    'affinity, session-cookie-name',
    'Service app/outside',
  ]);
});

it('says where annotations must go, who makes the Ingress, and how to try the Gateway', () => {
  const annotations = {
    'cert-manager.io/cluster-issuer': 'le',
    'external-dns.alpha.kubernetes.io/target': 'lb.test',
    'meta.helm.sh/release-name': 'shop',
  };
  const { cutover, curl } = run([
    withValueAt(nginxIngress('web', ['/ one'], {}, TLS), ['metadata', 'annotations'], annotations),
  ]);
  expect(cutover.map(({ text }) => text)).toEqual([
    expect.stringMatching(/cluster-issuer` on Gateway app\/nginx/),
    expect.stringMatching(/target` on Gateway app\/nginx/),
    expect.stringContaining('Helm release shop'),
  ]);
  expect(curl).toBe(`curl -gi --connect-to "::$GATEWAY:" https://${HOST}/`);
});

it.each([
  [{ gatewayClass: 'envoi' }, /Those in view are envoy, istio, other and traefik\. Did you mean "envoy"/],
  [{ hosts: ['a.tes'] }, /serves no host a\.tes\. Did you mean "a\.test"/],
  [{ ingressClass: 'inner' }, /Its classes in view: nginx/],
  [{ gateway: 'edge' }, /NAMESPACE\/NAME/],
])('refuses %j', (question, message) => {
  expect(() => run([WEB], question)).toThrow(message);
});
