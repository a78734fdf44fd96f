import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { runChecks } from '../../../model/checks.ts';
import { routeChecks } from '../checks.ts';
import { backend, httpRoute, ingress, ingressPath, object, service, stateWith } from '../testing/objects.ts';
import { explainTrace } from './explain.ts';
import { traceRequest } from './trace.ts';

function trace(objects: KubeObject[], url = 'a.test') {
  const snapshot = stateWith(...objects);
  return explainTrace(snapshot, traceRequest(snapshot, { url }));
}

const site = httpRoute('site', [backend('one')]);
const release = (name: string, values: object) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, { values });
const deployment = (name: string) =>
  object('apps/v1', 'Deployment', name, { template: { metadata: { labels: { app: name } }, spec: {} } });

describe('a host that something outside the tables could serve', () => {
  it.each<KubeObject>([
    object('traefik.io/v1alpha1', 'IngressRouteTCP', 'other', { routes: [{ match: 'HostSNI(`b.test`)' }] }),
    object('projectcontour.io/v1', 'HTTPProxy', 'other', { virtualhost: { fqdn: 'b.test' } }),
    object('example.com/v1', 'Website', 'other', { serve: { at: ['b.test'] } }),
    release('other', { ingress: { hosts: [{ host: 'b.test' }] } }),
    ingress('other', [ingressPath('/', 'two')], { host: `b.\${DOMAIN}` }),
  ])('is unknown, and names the $kind', (other) => {
    expect(trace([site, other], 'b.test')).toMatchObject({
      outcome: 'UNKNOWN',
      expected: 'NO_ROUTE',
      unless: [{ object: { kind: other.kind, name: 'other' } }],
    });
    expect(trace([site, other]).outcome).toBe('FORWARD');
    expect(trace([site, other], 'c.test').outcome).toBe('NO_ROUTE');
  });

  it('stays definite where a chart only links to it', () => {
    expect(trace([site, release('other', { env: { API: 'https://a.test/v1' } })]).outcome).toBe('FORWARD');
  });

  it('stays definite where a chart names it in its application’s settings', () => {
    expect(trace([site, release('other', { ldap: { server_name: 'a.test' } })]).outcome).toBe('FORWARD');
  });

  describe('under a chart that manages DNS or certificates', () => {
    const values = { domain: 'shop.test' };
    const flux = (spec: object) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge', { values, ...spec });
    const fromOci = (chart: string) => [
      flux({ chartRef: { kind: 'OCIRepository', name: 'edge' } }),
      object('source.toolkit.fluxcd.io/v1', 'OCIRepository', 'edge', { url: `oci://charts.test/all/${chart}` }),
    ];
    const named = (chart: string, more = {}) => [flux({ chart: { spec: { chart } }, ...more })];
    const argo = object('argoproj.io/v1alpha1', 'Application', 'edge', {
      source: { chart: 'cert-manager', helm: { valuesObject: values } },
    });
    const outcomes = (...cases: KubeObject[][]) => cases.map((it) => trace([site, ...it], 'www.shop.test').outcome);

    it('is not served', () => {
      const withOtherValues = named('external-dns', { valuesFrom: [{ kind: 'Secret', name: 'dns' }] });
      expect(outcomes(fromOci('external-dns'), withOtherValues, [argo])).toEqual(Array(3).fill('NO_ROUTE'));
    });

    it('may be served by any other chart, or by a route among its values', () => {
      const extraObjects = [{ kind: 'Ingress', spec: { rules: [{ host: 'www.shop.test' }] } }];
      expect(outcomes(fromOci('wiki'), named('cert-manager', { values: { extraObjects } }))).toEqual([
        'UNKNOWN',
        'UNKNOWN',
      ]);
    });
  });

  it('is not every host for a Tailscale Ingress that names none', () => {
    const defaultBackend = { service: { name: 'two', port: { number: 80 } } };
    const own = object('networking.k8s.io/v1', 'Ingress', 'own', {
      ingressClassName: 'tailscale',
      defaultBackend,
      tls: [{ hosts: ['wiki'] }],
    });
    expect(['b.test', 'wiki.tail1.ts.net'].map((host) => trace([own], host).outcome)).toEqual(['NO_ROUTE', 'UNKNOWN']);
  });

  it('can be asked for with its variable', () => {
    const host = `b.\${DOMAIN}`;
    expect(trace([httpRoute('other', [backend('two')], { hostnames: [host] })], host).summary).toBe('two');
  });
});

describe('delivery', () => {
  it('is blocked only where the namespace has workloads, and the Service none', () => {
    expect(trace([site]).delivery?.status).toBe('REACHES');
    expect(trace([site, deployment('one')]).delivery).toEqual({
      status: 'REACHES',
      partial: false,
      reasons: [],
      assumptions: [],
    });
    expect(trace([site, deployment('two')]).delivery).toMatchObject({
      status: 'BLOCKED',
      reasons: [{ object: { kind: 'Service', name: 'one' }, httpStatus: 503 }],
    });
  });

  it('is partial where one share is blocked', () => {
    const backendRefs = ['one', 'two'].map((name) => ({ name, port: 80 }));
    expect(trace([httpRoute('site', [{ backendRefs }]), deployment('two')]).delivery).toMatchObject({
      status: 'REACHES',
      partial: true,
    });
  });

  it.each([{ targetPort: 'nowhere' }, { protocol: 'UDP' }])('is blocked for a port with %j', (port) => {
    const odd = service('one', { ports: [{ port: 80, ...port }] });
    expect(trace([site, odd, deployment('one')]).delivery?.status).toBe('BLOCKED');
  });

  it('is conditional behind a login', () => {
    const annotations = { 'nginx.ingress.kubernetes.io/auth-url': 'http://login.test' };
    expect(trace([ingress('site', [ingressPath('/', 'one')], { annotations })])).toMatchObject({
      outcome: 'FORWARD',
      delivery: { status: 'CONDITIONAL' },
    });
  });

  it('is blocked by a NetworkPolicy that selects the pods and admits nobody', () => {
    const policy = (app: string) =>
      object('networking.k8s.io/v1', 'NetworkPolicy', 'closed', { podSelector: { matchLabels: { app } } });
    expect(trace([site, deployment('one'), policy('one')]).delivery?.status).toBe('BLOCKED');
    expect(trace([site, deployment('one'), policy('two')]).delivery?.status).toBe('REACHES');
  });

  it('is unknown, and the route whole, where a chart may make the Service', () => {
    const route = httpRoute('site', [backend('shop-web')]);
    expect(trace([route]).summary).toBe('status 500');
    expect(trace([route, service('shop-web-v2'), release('other', {})]).outcome).toBe('FORWARD');
    expect(trace([route, release('shop', {})])).toMatchObject({ outcome: 'FORWARD', delivery: { status: 'UNKNOWN' } });
  });
});

describe('in a repository whose tools fill in namespaces and install the Gateway', () => {
  const flux = object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', { targetNamespace: 'app' });
  const parentRefs = [{ name: 'main', namespace: 'app' }];

  it('a route that names no namespace is neither refused nor denied its backend', () => {
    const route = httpRoute('default/site', [backend('one', { namespace: 'app' })], { parentRefs });
    expect(trace([route]).outcome).toBe('NO_ROUTE');
    expect(trace([route, flux]).outcome).toBe('UNKNOWN');
    expect(runChecks(routeChecks, stateWith(route, flux))).toEqual([]);
  });

  it('a redirect to HTTPS is not expected on HTTPS', () => {
    const filters = [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https' } }];
    const objects = [httpRoute('secure', [{ filters }], { parentRefs: [{ name: 'envoy' }] }), release('envoy', {})];
    expect(['http', 'https'].map((it) => trace(objects, `${it}://a.test`).expected)).toEqual(['REDIRECT', 'NO_ROUTE']);
  });
});
