import { describe, expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../common/object.ts';
import {
  BASICS,
  backend,
  gateway,
  gatewayApi,
  httpRoute,
  ingress,
  ingressPath,
  object,
  service,
  to,
  virtualService,
} from '../features/routes/testing/objects.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { reportOf } from './accounting/testing.ts';
import { failingReasons, type Gate, verdictOf } from './verdict.ts';

const judge = (stored: KubeObject[], objects: KubeObject[], deleted: KubeObject[] = [], gate: Gate = {}) =>
  verdictOf(reportOf(Snapshot.of([...BASICS, ...stored]), objects, deleted.map(refOf)), gate);
const concerns = (...change: Parameters<typeof judge>) =>
  judge(...change).concerns.filter((concern) => concern !== 'WARNING');

const NGINX = 'nginx.ingress.kubernetes.io';
const annotated = (annotations: object, target = 'one') => ingress('site', [ingressPath('/', target)], { annotations });
const route = (target = 'one', spec = {}) => httpRoute('site', [backend(target)], spec);
const deployment = (name: string, containers: object[] = [{ name, image: 'app:1' }]) =>
  object('apps/v1', 'Deployment', name, {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers } },
  });
const release = (host: string) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'site', { values: { ingress: { hosts: [host] } } });

describe('the summary', () => {
  it('gives the all-clear to an everyday change', () => {
    const bumped = deployment('one', [{ name: 'one', image: 'app:2' }]);
    expect(judge([route(), deployment('one')], [bumped])).toMatchObject({
      hasEffects: false,
      concerns: [],
      summary: expect.stringMatching(/^Safe:/),
    });
  });

  it('tells a move that is understood from the all-clear', () => {
    expect(judge([route()], [route('two')]).summary).toBe('Safe if meant: 1 kind of request moves.');
  });

  it('names the host of an outage', () => {
    expect(judge([route()], [], [route()]).summary).toBe('Not safe: an outage of a.test.');
  });
});

describe('an outage', () => {
  it('can be accepted by name, and is then reported as accepted', () => {
    const gate: Gate = { failOn: ['OUTAGE'], acceptOutages: ['A.test'] };
    const verdict = judge([route()], [], [route()], gate);
    expect(verdict.summary).toContain('the outage of a.test is accepted');
    expect(failingReasons(verdict, gate)).toEqual([]);
    const other = { ...gate, acceptOutages: ['b.test'] };
    expect(failingReasons(judge([route()], [], [route()], other), other)).toHaveLength(1);
  });

  it('is the loss of the last workload, or a route to a Service with none', () => {
    expect(concerns([route(), deployment('one')], [], [deployment('one')])).toContain('OUTAGE');
    expect(concerns([route(), deployment('one')], [route('two')])).toContain('OUTAGE');
  });

  it('is not a move to another gateway', () => {
    const side = gatewayApi('Gateway', 'side', { listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] });
    const moved = route('one', { parentRefs: [{ name: 'side' }] });
    expect(concerns([side, route()], [moved])).toEqual(['UNDECIDED']);
  });

  it('is not known where a chart may take the host over', () => {
    expect(concerns([route()], [release('a.test')], [route()])).toEqual(['UNDECIDED']);
    expect(concerns([route(), release('b.test')], [], [route()])).toEqual(['OUTAGE']);
  });

  it('is known for a host with a variable, unless a new host may be the same', () => {
    const at = (host: string) => route('one', { hostnames: [host] });
    const variable = at(`a.\${DOMAIN}`);
    expect(concerns([variable], [], [variable])).toEqual(['OUTAGE']);
    expect(concerns([variable], [at(`b.\${DOMAIN}`)])).toEqual(['OUTAGE']);
    for (const same of ['a.test', `a.\${OTHER}`]) expect(concerns([variable], [at(same)])).toEqual(['UNDECIDED']);
    expect(concerns([at('a.test')], [variable])).toEqual(['UNDECIDED']);
  });
});

describe('an exposure', () => {
  it.each([
    ['auth-url', 'http://login.test/check', 'a login'],
    ['whitelist-source-range', '10.0.0.0/8', 'an allowed source address'],
    ['force-ssl-redirect', 'true', 'HTTPS'],
  ])('is the loss of %s', (name, value, guard) => {
    const { reasons } = judge([annotated({ [`${NGINX}/${name}`]: value })], [annotated({})]);
    expect(reasons).toEqual([
      { concern: 'EXPOSURE', subject: 'a.test', message: expect.stringContaining(`no longer requires ${guard}`) },
    ]);
  });

  it('is a source range that opens to all', () => {
    const allowing = (range: string) => annotated({ [`${NGINX}/whitelist-source-range`]: range });
    expect(concerns([allowing('10.0.0.0/8')], [allowing('0.0.0.0/0')])).toContain('EXPOSURE');
    expect(concerns([allowing('10.0.0.0/8')], [allowing('0.0.0.0/1')])).toEqual(['UNDECIDED']);
  });

  it('is the deletion of a policy that asks for a login', () => {
    const policy = object('gateway.envoyproxy.io/v1alpha1', 'SecurityPolicy', 'login', {
      targetRefs: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', name: 'site' }],
      basicAuth: { users: { name: 'users' } },
    });
    expect(concerns([route(), policy], [], [policy])).toContain('EXPOSURE');
  });

  it('is a new, open way to a Service that was always guarded', () => {
    const guarded = annotated({ [`${NGINX}/auth-url`]: 'http://login.test' });
    const open = (target: string) => ingress('open', [ingressPath('/', target)], { host: 'b.test' });
    expect(concerns([guarded], [open('one')])).toEqual(['EXPOSURE']);
    expect(concerns([guarded], [open('two')])).toEqual([]);
    expect(concerns([annotated({})], [open('one')])).toEqual([]);
  });

  it('is a refusal that goes', () => {
    const refusing = virtualService('site', [{ directResponse: { status: 403 } }]);
    expect(concerns([refusing], [virtualService('site', [to('one')])])).toEqual(['EXPOSURE']);
  });

  it('is a route for HTTPS that takes plain requests too', () => {
    const both = gateway(
      [80, 443].map((port) => ({ name: `on-${port}`, port, protocol: port > 80 ? 'HTTPS' : 'HTTP' })),
    );
    const secure = route('one', { parentRefs: [{ name: 'main', sectionName: 'on-443' }] });
    expect(concerns([both, secure], [route()])).toEqual(['EXPOSURE']);
  });

  it('is a cluster-local host that becomes public', () => {
    const knative = (labels: object) =>
      object('serving.knative.dev/v1', 'Service', 'fn', { template: { spec: {} } }, 1, { labels });
    const domain = { ...object('v1', 'ConfigMap', 'knative-serving/config-domain', {}), data: { 'example.com': '' } };
    const local = knative({ 'networking.knative.dev/visibility': 'cluster-local' });
    expect(concerns([domain, local], [knative({})])).toContain('EXPOSURE');
    expect(concerns([domain], [knative({})])).not.toContain('EXPOSURE');
    const inMesh = (...gateways: string[]) => virtualService('site', [to('one')], { gateways });
    expect(concerns([inMesh('mesh')], [inMesh('mesh', 'app/edge')])).toContain('EXPOSURE');
  });
});

describe('beside something that is not modelled', () => {
  const rewrite = (target: string) => ({ 'haproxy.org/path-rewrite': target });

  it('a swapped backend is still a move, and nothing is undecided', () => {
    expect(judge([annotated(rewrite('/'))], [annotated(rewrite('/'), 'two')])).toMatchObject({
      hasEffects: true,
      concerns: [],
    });
  });

  it('a change to that thing is undecided', () => {
    expect(concerns([annotated(rewrite('/'))], [annotated(rewrite('/v2'))])).toEqual(['UNDECIDED']);
  });

  it('tuning is an effect, and no concern', () => {
    const timeout = (seconds: string) => annotated({ [`${NGINX}/proxy-read-timeout`]: seconds });
    expect(judge([timeout('60')], [timeout('90')])).toMatchObject({ hasEffects: true, concerns: [] });
  });
});

describe('is undecided:', () => {
  it('the deletion of a Service whose pods and callers are not in view', () => {
    expect(concerns([], [], [service('three')])).toEqual(['UNDECIDED']);
  });

  it('the loss of a Service’s port, which may be called without a route', () => {
    expect(concerns([], [service('three', { ports: [{ port: 8080 }] })])).toEqual(['UNDECIDED']);
  });

  it('a workload that loses its template', () => {
    const idle = deployment('idle');
    expect(concerns([idle], [{ ...idle, spec: { selector: { matchLabels: { app: 'idle' } } } }])).toContain(
      'UNDECIDED',
    );
  });

  const withSpec = (name: string, more: object) =>
    object('apps/v1', 'Deployment', name, {
      template: { metadata: { labels: { app: name } }, spec: { containers: [], ...more } },
    });

  it('the loss of the last workload in view, where there may be others', () => {
    const partial = Snapshot.of([...BASICS, route(), deployment('one')]).withCoverage(() => 'NOT_READ');
    expect(verdictOf(reportOf(partial, [], [refOf(deployment('one'))])).reasons).toContainEqual({
      concern: 'UNDECIDED',
      message: expect.stringContaining('a.test may go dark'),
    });
  });

  it('the deletion of a Service whose workload stays, or that another names', () => {
    const caller = deployment('two', [{ name: 'app', env: [{ name: 'DB', value: 'one.app:80' }] }]);
    expect(concerns([deployment('one')], [], [service('one')])).toEqual(['UNDECIDED']);
    expect(concerns([deployment('one'), caller], [], [service('one'), deployment('one')])).toEqual(['UNDECIDED']);
    expect(concerns([deployment('one')], [], [service('one'), deployment('one')])).toEqual([]);
  });

  it('the deletion of a ConfigMap that a workload needs', () => {
    const settings = object('v1', 'ConfigMap', 'settings', {});
    const user = (optional: boolean) => withSpec('one', { volumes: [{ configMap: { name: 'settings', optional } }] });
    const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: settings.metadata };
    expect([true, false].map((optional) => concerns([map, user(optional)], [], [map]))).toEqual([[], ['UNDECIDED']]);
  });

  it('a new ServiceAccount for a workload that a policy knows by its old one', () => {
    const principals = ['cluster.local/ns/app/sa/one'];
    const policy = object('security.istio.io/v1', 'AuthorizationPolicy', 'only', {
      rules: [{ from: [{ source: { principals } }] }],
    });
    const [was, is] = ['one', 'next'].map((serviceAccountName) => withSpec('one', { serviceAccountName }));
    expect([concerns([was, policy], [is]), concerns([was], [is])]).toEqual([['UNDECIDED'], []]);
  });

  it('a route that no longer passes a login proxy', () => {
    expect(concerns([service('oauth2-proxy'), route('oauth2-proxy')], [route()])).toEqual(['UNDECIDED']);
  });

  it('the removal of the container to which a Service leads', () => {
    const [app, proxy] = [{ name: 'app' }, { name: 'proxy', ports: [{ containerPort: 80 }] }];
    expect(concerns([deployment('one', [app, proxy])], [deployment('one', [app])])).toEqual(['UNDECIDED']);
  });
});
