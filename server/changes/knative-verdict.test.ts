import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../common/field.ts';
import { type KubeObject, refOf } from '../../common/object.ts';
import { GATEWAY_API_CLASS, ISTIO_CLASS, KOURIER_CLASS, Label } from '../features/knative/names.ts';
import { domainClaim } from '../features/knative/serving/domain-mapping.ts';
import { configMap, domainMapping, inShop, knativeService, stateWith } from '../features/knative/testing.ts';
import { traceRequest } from '../features/routes/trace/trace.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { reportOf } from './accounting/testing.ts';
import { verdictOf } from './verdict.ts';

const HOST = 'hello.shop.example.com';
const hello = knativeService('hello');
const hidden = knativeService('hello', undefined, { labels: { [Label.visibility]: 'cluster-local' } });
const domain = configMap('config-domain', { 'example.com': '' });
const network = (ingressClass: string, more = {}) =>
  configMap('config-network', { 'ingress-class': ingressClass, ...more });

const concerns = (stored: KubeObject[], objects: KubeObject[], deleted: KubeObject[] = []) =>
  verdictOf(reportOf(Snapshot.of(stored), objects, deleted.map(refOf)), {}).concerns;
const backendOf = (stored: KubeObject[], url: string) => traceRequest(stateWith(stored), { url }).backends[0]?.service;

describe('net-gateway-api, with no HTTPRoute in the files', () => {
  const inEdge = (apiVersion: string, kind: string, name: string, spec: object) =>
    inShop(apiVersion, kind, name, { spec }, { namespace: 'edge' });
  const listener = { name: 'web', port: 80, protocol: 'HTTP', allowedRoutes: { namespaces: { from: 'All' } } };
  const gateway = (more = {}) =>
    inEdge('gateway.networking.k8s.io/v1', 'Gateway', 'public', {
      gatewayClassName: 'eg',
      listeners: [{ ...listener, ...more }],
    });
  const login = inEdge('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'login', {
    targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'Gateway', name: 'public' }],
    jwt: { providers: [{ name: 'idp', remoteJWKS: { uri: 'https://idp.example.com/keys' } }] },
  });
  const gatewayClass = {
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'GatewayClass',
    metadata: { name: 'eg' },
    spec: { controllerName: 'gateway.envoyproxy.io/gatewayclass-controller' },
  };
  const base = [domain, network(GATEWAY_API_CLASS), gatewayClass, hello];
  const parents = configMap('config-gateway', { 'external-gateways': '- gateway: edge/public' });
  const stored = [...base, parents, gateway()];
  const closed = gateway({ allowedRoutes: { namespaces: { from: 'Same' } } });

  it('loses a host that the Gateway no longer takes', () => {
    expect(concerns(stored, [closed])).toEqual(['OUTAGE']);
    expect(concerns(stored, [gateway({ hostname: 'www.example.com' })])).toEqual(['OUTAGE']);
    expect(concerns(stored, [], [gateway()])).toEqual(['OUTAGE']);
  });

  it('takes a request for its networking layer to the Gateway', () => {
    const trace = traceRequest(stateWith(stored), { url: HOST, gateway: 'knative:gateway-api' });
    expect([trace.outcome, trace.steps[0]?.table.entry.gateway]).toEqual(['FORWARD', 'edge/public']);
  });

  it('reads the older key of config-gateway', () => {
    const older = configMap('config-gateway', { visibility: 'ExternalIP: { gateway: edge/public }' });
    expect(concerns([...base, older, gateway()], [closed])).toEqual(['OUTAGE']);
  });

  it('exposes a host that loses its login, or was cluster-local', () => {
    expect(concerns([...stored, login], [], [login])).toEqual(['EXPOSURE']);
    expect(concerns([...stored, hidden], [hello])).toEqual(['EXPOSURE']);
    expect(concerns(stored, [knativeService('hello', [{ percent: 100, tag: 'next' }])])).toEqual([]);
  });

  it('serves HTTPS by a listener of the Gateway, or by the one that tls adds', () => {
    const secure = gateway({ port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'all' }] } });
    expect(backendOf([...base, parents, secure], `https://${HOST}`)).toBe('hello-00001');
    const plain = domainMapping('a.org', 'hello');
    const mapped = [...stored, domainClaim('a.org', 'shop'), withValueAt(plain, ['spec', 'tls'], { secretName: 'a' })];
    expect(backendOf(mapped, 'https://a.org')).toBe('hello-00001');
    expect(concerns(mapped, [plain])).toContain('OUTAGE');
  });

  it('traces from the spec where the Gateway is not known, and then doubts a change to any', () => {
    expect(backendOf([...base, parents], HOST)).toBe('hello-00001');
    const site = inEdge('gateway.networking.k8s.io/v1', 'HTTPRoute', 'site', {
      parentRefs: [{ name: 'public' }],
      hostnames: ['www.example.com'],
    });
    expect(concerns([...base, gateway(), site], [closed])).toEqual(['UNDECIDED']);
  });
});

describe('the operator’s KnativeServing', () => {
  const serving = (config = {}, spec = {}) =>
    inShop(
      'operator.knative.dev/v1beta1',
      'KnativeServing',
      'main',
      {
        spec: {
          config: { network: { 'ingress-class': KOURIER_CLASS }, domain: { 'example.com': '' }, ...config },
          ...spec,
        },
      },
      { namespace: 'serverless' },
    );
  const moved = serving({ domain: { 'example.org': '' } });

  it('stands for the ConfigMaps', () => {
    expect(concerns([serving(), hidden], [hello])).toEqual(['EXPOSURE']);
    expect(concerns([serving(), hello], [hidden])).toEqual(['OUTAGE']);
  });

  it('wins over a ConfigMap, key by key, and by its full name first', () => {
    const own = configMap(
      'config-network',
      { 'domain-template': '{{.Name}}.{{.Domain}}', 'ingress-class': 'none' },
      'serverless',
    );
    expect(backendOf([serving({ 'config-domain': { 'a.org': '' } }), own, hello], 'hello.a.org')).toBe('hello-00001');
  });

  it('is compared where its keys are understood, and undecided elsewhere', () => {
    expect(concerns([serving(), hello], [moved])).toEqual(['OUTAGE']);
    expect(concerns([serving(), hello], [serving({ logging: { 'loglevel.controller': 'debug' } })])).toEqual([]);
    expect(concerns([serving(), hello], [serving({}, { ingress: { kourier: { enabled: false } } })])).toEqual([
      'UNDECIDED',
    ]);
    expect(concerns([serving({ network: undefined }), hidden], [], [serving()])).toContain('UNDECIDED');
    const written = configMap('config-domain', { 'example.com': '' }, 'serverless');
    expect(concerns([serving(), written, hello], [moved])).toEqual(['UNDECIDED']);
  });
});

describe('with no domain in view', () => {
  it('leaves undecided what only a public host would show', () => {
    expect(concerns([hidden], [hello])).toEqual(['UNDECIDED']);
    expect(concerns([hello], [hidden])).toEqual(['UNDECIDED']);
    const redirecting = network(KOURIER_CLASS, { 'http-protocol': 'Redirected' });
    expect(concerns([network(KOURIER_CLASS), hello], [redirecting])).toEqual(['UNDECIDED']);
  });

  it('trusts a cluster that has none', () => {
    const live = withValueAt(configMap('config-domain', {}), ['metadata', 'uid'], '1');
    expect(concerns([live, hidden], [hello])).toEqual([]);
  });
});

describe('a new redirect to HTTPS', () => {
  const redirected = (ingressClass: string, more = {}, others: KubeObject[] = []) =>
    concerns(
      [domain, network(ingressClass, more), hello, ...others],
      [network(ingressClass, { ...more, 'http-protocol': 'Redirected' })],
    );

  it.each([KOURIER_CLASS, ISTIO_CLASS])('is an outage on %s with no certificate', (ingressClass) => {
    expect(redirected(ingressClass)).toContain('OUTAGE');
  });

  it('is undecided where Knative may issue one, and no concern with one', () => {
    expect(redirected(KOURIER_CLASS, { 'external-domain-tls': 'Enabled' })).toEqual(['UNDECIDED']);
    const shared = configMap('config-kourier', { 'certs-secret-name': 'all', 'certs-secret-namespace': 'kourier' });
    expect(redirected(KOURIER_CLASS, {}, [shared])).toEqual([]);
  });
});
