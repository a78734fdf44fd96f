import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { nginxIngress, TLS } from '../../routes/testing/nginx.ts';
import { HOST, object, service } from '../../routes/testing/objects.ts';
import { traceRequest } from '../../routes/trace/trace.ts';
import { CLASSES, migrated, seen, stateOf } from '../testing.ts';

const AWS = 'service.beta.kubernetes.io/aws-load-balancer-';
const WEB = nginxIngress('web', ['/ one']);
const LABELS = { app: 'controller' };
const RANGES = { loadBalancerSourceRanges: ['203.0.113.0/24'] };

const front = (annotations = {}, spec = {}, name = 'front') =>
  object(
    'v1',
    'Service',
    `ingress-nginx/${name}`,
    {
      type: 'LoadBalancer',
      selector: LABELS,
      ports: [{ name: 'https', port: 443 }],
      ...spec,
    },
    1,
    { annotations },
  );
const gateway = (more = {}) =>
  object('gateway.networking.k8s.io/v1', 'Gateway', 'nginx', { gatewayClassName: 'envoy', listeners: [], ...more });
const release = (values: object) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge', {
    chart: { spec: { chart: 'ingress-nginx', version: '4.13.3' } },
    values: { controller: { service: values } },
  });

function withPods(objects: KubeObject[], keys = {}) {
  const state = stateOf(objects, keys);
  return Snapshot.of(
    state
      .kinds()
      .flatMap((kind) => state.list(kind))
      .map((it) =>
        it.kind === 'Deployment' ? withValueAt(it, ['spec', 'template', 'metadata', 'labels'], LABELS) : it,
      ),
  );
}

function outcomeOf(before: Snapshot, gatewayClass = 'envoy') {
  const { hosts, after, ...rest } = migrated(before, { gatewayClass });
  return {
    ...rest,
    verdict: hosts[0]?.verdict,
    reasons: hosts.flatMap(({ tasks }) => tasks.map(({ reason }) => reason)).join('\n'),
    guard: hosts[0]?.tasks[0]?.isGuard ?? false,
    reached: (scheme = 'http', headers = {}) =>
      seen(after, { url: `${scheme}://${HOST}/`, headers, gateway: 'app/nginx' }).services,
  };
}
const run = (objects: KubeObject[], keys = {}, gatewayClass?: string) =>
  outcomeOf(withPods(objects, keys), gatewayClass);

describe('a load balancer that ends TLS', () => {
  const toPlain = { ports: [{ port: 443, targetPort: 'http' }] };

  it.each([
    front({ [`${AWS}ssl-cert`]: 'arn' }),
    front({ 'service.beta.kubernetes.io/do-loadbalancer-certificate-id': 'a' }),
    front({ 'load-balancer.hetzner.cloud/http-certificates': 'a' }),
    front({}, toPlain),
    front({}, { type: 'NodePort', ports: [{ port: 443, targetPort: 80 }] }),
  ])('needs a hand, and gets an HTTPS listener: %#', (it) => {
    const { verdict, reasons, objects, minorDifferences } = run([WEB, it]);
    expect([verdict, reasons]).toEqual(['NEEDS_HAND', expect.stringContaining('TLS ends at a load balancer')]);
    expect(JSON.stringify(objects)).toContain('"protocol":"HTTPS"');
    expect(minorDifferences.map(({ kind }) => kind)).not.toContain('SELF_SIGNED');
  });

  it('is settled by the listener’s Secret, and is none if the certificate is for another port', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a-test-tls', namespace: 'app' } };
    expect(run([WEB, front({}, toPlain), secret]).verdict).toBe('SAME');
    expect(run([WEB, front({ [`${AWS}ssl-cert`]: 'arn', [`${AWS}ssl-ports`]: '8443' })]).verdict).toBe('SAME');
  });

  it('delivers HTTPS, unless a redirect may loop', () => {
    const end = (ingress: KubeObject, annotations = {}, keys = {}) =>
      traceRequest(withPods([ingress, front(annotations, toPlain)], keys), { url: `https://${HOST}/` }).outcome;
    const forced = nginxIngress('web', ['/ one'], { 'force-ssl-redirect': 'true' });
    const [overHttp, trusting] = [{ [`${AWS}backend-protocol`]: 'http' }, { 'use-forwarded-headers': 'true' }];
    expect(seen(withPods([WEB, front({}, toPlain)]), { url: `https://${HOST}/` }).delivery).not.toBe('BLOCKED');
    expect([end(WEB), end(forced, overHttp), end(forced, {}, trusting), end(forced, overHttp, trusting)]).toEqual([
      'FORWARD',
      'UNKNOWN',
      'UNKNOWN',
      'FORWARD',
    ]);
  });
});

describe('a load balancer that keeps callers out', () => {
  it.each([
    front({}, RANGES),
    front({ [`${AWS}scheme`]: 'internal' }),
    front({ 'networking.gke.io/load-balancer-type': 'Internal' }),
    front({ 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' }),
    front({ 'service.beta.kubernetes.io/load-balancer-source-ranges': '10.0.0.0/8' }),
  ])('is a lost guard: %#', (it) => {
    const { verdict, guard, reached } = run([WEB, it]);
    expect([verdict, guard, reached()]).toEqual(['NEEDS_HAND', true, []]);
  });

  it('is none where anyone gets in', () => {
    const open = [
      [front({}, RANGES), front({}, {}, 'public')],
      [front({ [`${AWS}internal`]: 'false' }, { loadBalancerSourceRanges: ['0.0.0.0/0'] })],
    ];
    expect(open.map((it) => run([WEB, ...it]).verdict)).toEqual(['SAME', 'SAME']);
  });

  it('is kept only by a Gateway with all of the same', () => {
    const annotations = { [`${AWS}scheme`]: 'internal' };
    const verdictWith = (envoyService: object) =>
      run([
        WEB,
        front(annotations, RANGES),
        gateway({ infrastructure: { annotations, parametersRef: { kind: 'EnvoyProxy', name: 'proxy' } } }),
        object('gateway.envoyproxy.io/v1alpha1', 'EnvoyProxy', 'proxy', { provider: { kubernetes: { envoyService } } }),
      ]).verdict;
    expect([RANGES, {}, { loadBalancerSourceRanges: ['203.0.0.0/8'] }].map(verdictWith)).toEqual([
      'SAME',
      'NEEDS_HAND',
      'NEEDS_HAND',
    ]);
  });
});

it.each([
  [{ targetPorts: { https: 'http' } }, /TLS ends/],
  [RANGES, /admits only/],
  [{ ...RANGES, annotations: { [`${AWS}internal`]: true } }, /is internal and admits only/],
  [
    { external: { enabled: false }, internal: { enabled: true, annotations: { [`${AWS}internal`]: true } } },
    /internal/,
  ],
  [{ internal: { enabled: true, annotations: { [`${AWS}internal`]: true } } }, /^$/],
])('reads the Service from a release’s values %j', (values, reasons) => {
  expect(outcomeOf(Snapshot.of([...CLASSES, service('one'), WEB, release(values)])).reasons).toMatch(reasons);
});

describe('headers with an underscore', () => {
  const keys = { 'enable-underscores-in-headers': 'true' };

  it.each([{}, { 'auth-tls-secret': 'app/ca' }])('are let through a new Gateway, with %j', (annotations) => {
    const { verdict, reached, minorDifferences } = run([nginxIngress('web', ['/ one'], annotations, TLS)], keys);
    expect([verdict, reached('https', { x_id: '1' })]).toEqual(['SAME', ['one']]);
    expect(minorDifferences.map(({ kind }) => kind)).not.toContain('UNDERSCORE');
  });

  it('need a hand on a Gateway that exists, and in a canary’s header', () => {
    const canary = nginxIngress('next', ['/ two'], { canary: 'true', 'canary-by-header': 'x_beta' }, { age: 2 });
    expect(run([WEB, gateway()], keys).reasons).toContain('refuses or drops them');
    expect(run([WEB, canary], keys).reasons).toContain('names a header with `_`');
  });
});

it('names the other keys that change answers', () => {
  expect(run([WEB], { 'hide-headers': 'X-Powered-By' }).reasons).toContain('takes headers out');
  const { notCarriedOver } = run([WEB], { 'use-proxy-protocol': 'true', 'allow-backend-server-header': 'true' });
  expect(notCarriedOver.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining('PROXY protocol'),
    'Nothing is written for allow-backend-server-header.',
  ]);
});

it.each([
  [{ 'enable-modsecurity': 'true' }, {}],
  [
    { 'modsecurity-snippet': 'SecRuleEngine On' },
    { 'allow-snippet-annotations': 'true', 'annotations-risk-level': 'Critical' },
  ],
  [{}, { 'enable-modsecurity': 'true' }],
  [{}, { 'block-user-agents': 'bot' }],
  [{}, { 'block-referers': 'spam.test' }],
  [{}, { 'block-cidrs': '192.0.2.0/24', 'use-proxy-protocol': 'true' }],
  [{}, { 'block-cidrs': '192.0.2.0/24', 'block-referers': 'spam.test' }],
])('shuts the rules behind a firewall or block list: %j %j', (annotations, keys) => {
  for (const gatewayClass of ['envoy', 'istio']) {
    const { verdict, guard, reached } = run([nginxIngress('web', ['/ one'], annotations)], keys, gatewayClass);
    expect([verdict, guard, reached()]).toEqual(['NEEDS_HAND', true, []]);
  }
});

it.each([
  [{ 'cors-allow-origin': 'https://b.test, capacitor://localhost' }, /allows capacitor:\/\/localhost,/],
  [{ 'cors-allow-origin': 'null' }, /allows null,/],
  [{ 'cors-allow-methods': 'get, PROPFIND' }, /allows PROPFIND,/],
  [{ 'cors-allow-origin': 'https://b.test, c.test' }, /^$/],
])('names what the CORS filter cannot: %j', (annotations, reasons) => {
  expect(run([nginxIngress('web', ['/ one'], { 'enable-cors': 'true', ...annotations })]).reasons).toMatch(reasons);
});
