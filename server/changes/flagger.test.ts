import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../common/field.ts';
import { type KubeObject, refOf } from '../../common/object.ts';
import { openDesign } from '../features/designs/open.ts';
import { withGenerated } from '../features/index.ts';
import { picturesOf } from '../features/pictures/change.ts';
import {
  gateway,
  HOST,
  httpRoute,
  ingressPath,
  istio,
  istioGateway,
  object,
  service,
} from '../features/routes/testing/objects.ts';
import { traceRequest } from '../features/routes/trace/trace.ts';
import { workloadGraphOf } from '../features/routes/workload-graph.ts';
import { vertexOf } from '../features/workloads/graph/vertices.ts';
import { Kind } from '../model/kube/kinds.ts';
import { asWritten, authoredOrigin } from '../model/provenance.ts';
import { whyMayExist } from '../model/snapshot/presence.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { reportOf } from './accounting/testing.ts';
import { amountRead } from './amount-read.ts';
import { verdictOf } from './verdict.ts';

const deployment = (name: string, container: object, replicas = 2) =>
  object('apps/v1', 'Deployment', name, {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: 'main', ...container }] } },
  });
const PORTS = [{ containerPort: 8080 }, { containerPort: 9090 }];
const web = deployment('web', { image: 'web:1', ports: PORTS });
const canary = (provider: string | undefined, settings = {}, analysis = {}) =>
  object('flagger.app/v1beta1', 'Canary', 'release', {
    provider,
    targetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    service: { port: 80, targetPort: 8080, ...settings },
    analysis: { threshold: 5, stepWeight: 50, ...analysis },
  });
const AT_EDGE = { hosts: [HOST], gateways: ['app/edge'] };
const onIstio = canary('istio', AT_EDGE);
const ingress = object('networking.k8s.io/v1', 'Ingress', 'site', {
  ingressClassName: 'nginx',
  rules: [{ host: HOST, http: { paths: [ingressPath('/', 'web')] } }],
});
const policy = (name: string, spec: object) => object('networking.k8s.io/v1', 'NetworkPolicy', name, spec);

const stateOf = (...objects: KubeObject[]) => withGenerated(Snapshot.of(objects));
const made = (kind: string, name: string, ...objects: KubeObject[]) => stateOf(web, ...objects).get(kind, 'app', name);
const planOf = (stored: KubeObject[], written: KubeObject[], deleted: KubeObject[] = []) =>
  reportOf(Snapshot.of(stored), written, deleted.map(refOf));
const verdictOn = (...change: Parameters<typeof planOf>) => verdictOf(planOf(...change));

describe('what Flagger makes', () => {
  it('names the Services after the target or the service, never the Canary', () => {
    const namesFor = (it: KubeObject) =>
      stateOf(web, it)
        .list(Kind.Service)
        .map(({ metadata }) => metadata.name);
    expect(namesFor(canary('nginx'))).toEqual(['web', 'web-canary', 'web-primary']);
    expect(namesFor(canary('nginx', { name: 'shop' }))).toEqual(['shop', 'shop-canary', 'shop-primary']);
  });

  it('opens its route as generated from the Canary', () => {
    const state = stateOf(web, onIstio);
    expect(openDesign(state, state.get(Kind.VirtualService, 'app', 'web'))).toMatchObject({
      source: 'GENERATED',
      owner: onIstio,
    });
  });

  it('is linked from the Canary, as the target is', () => {
    const links = workloadGraphOf(stateOf(web, onIstio)).links(vertexOf(onIstio), 'outgoing');
    expect(links.map(({ type, to: { ref } }) => `${type} ${ref.kind} ${ref.name}`).sort()).toEqual([
      'APPLIES_TO Deployment web',
      'OWNS Deployment web-primary',
      'OWNS Service web',
      'OWNS Service web-canary',
      'OWNS Service web-primary',
    ]);
  });

  it('is drawn as removed with its Canary, and no longer as what would be made', () => {
    const [{ cards }] = picturesOf(planOf([web, istioGateway('edge'), onIstio], [], [onIstio]));
    const removed = { change: 'REMOVED', status: undefined };
    expect(cards.filter(({ name }) => name === 'web-primary')).toMatchObject([removed, removed]);
  });

  it('discovers ports', () => {
    expect(made(Kind.Service, 'web', canary('nginx', { portDiscovery: true })).spec).toEqual({
      selector: { app: 'web-primary' },
      ports: [
        { name: 'http', port: 80, targetPort: 8080 },
        { name: 'tcp-main-1', port: 9090, targetPort: 9090 },
      ],
    });
  });

  it('takes a written Service over, which still counts as read', () => {
    const own = service('web', { type: 'NodePort' });
    const state = stateOf(web, own, canary('nginx'));
    const taken = state.get(Kind.Service, 'app', 'web');
    expect(taken.spec).toMatchObject({ type: 'NodePort', selector: { app: 'web-primary' } });
    expect([asWritten(taken), amountRead(state).objects]).toEqual([own, 3]);
  });

  it('binds a VirtualService, or leaves a delegate unbound', () => {
    const route = made(Kind.VirtualService, 'web', onIstio);
    expect(route.spec).toMatchObject({ hosts: [HOST, 'web'], gateways: ['app/edge'] });
    expect(authoredOrigin({ object: route, path: ['spec', 'hosts', 0] })).toEqual({
      object: onIstio,
      path: ['spec', 'service', 'hosts', 0],
    });
    expect(Object.keys(made(Kind.VirtualService, 'web', canary('istio', { delegation: true })).spec)).toEqual(['http']);
  });

  it('translates matches and rewrites for the Gateway API', () => {
    const settings = { gatewayRefs: [{ name: 'main' }], match: [{ uri: { prefix: '/a' } }], rewrite: { uri: '/' } };
    const test = { match: [{ headers: { beta: { exact: 'yes' } } }] };
    const path = { type: 'PathPrefix', value: '/a' };
    expect(made(Kind.HttpRoute, 'web', canary('gatewayapi:v1', settings, test)).spec.rules).toMatchObject([
      {
        matches: [{ path, headers: [{ name: 'beta', type: 'Exact', value: 'yes' }] }],
        backendRefs: [{ weight: 100 }, { weight: 0 }],
      },
      {
        matches: [{ path }],
        filters: [{ urlRewrite: { path: { replaceFullPath: '/' } } }],
        backendRefs: [{ name: 'web-primary' }],
      },
    ]);
  });

  it('takes the provider from the Flagger in view, and guesses none', () => {
    const flagger = (name: string, ...args: string[]) =>
      deployment(name, { image: 'ghcr.io/fluxcd/flagger:1.44.0', args });
    const hasRoute = (...others: KubeObject[]) => !!made(Kind.VirtualService, 'web', canary(undefined), ...others);
    const [usual, linkerd] = [flagger('one'), flagger('two', '-mesh-provider=linkerd')];
    expect([hasRoute(usual), hasRoute(linkerd), hasRoute(usual, linkerd), hasRoute()]).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  it('does not trace past a route in the mesh that it cannot predict', () => {
    const state = stateOf(web, canary(undefined, { match: [{ uri: { prefix: '/a' } }] }));
    expect(traceRequest(state, { url: 'http://web.app/', gateway: 'mesh' }).outcome).toBe('UNKNOWN');
    expect(
      traceRequest(stateOf(web, istioGateway(), onIstio), { url: 'http://web.app/', gateway: 'mesh' }).outcome,
    ).toBe('FORWARD');
  });

  it('misses no Service of a target that is out of view', () => {
    const state = stateOf(canary('nginx'));
    const mayExist = (name: string) => !!whyMayExist(state, Kind.Service, 'app', name);
    expect(['web', 'web-primary', 'release'].map(mayExist)).toEqual([true, true, false]);
  });
});

describe('a plan', () => {
  const site = [web, istioGateway(), onIstio];

  it('sees a policy shut the primary out', () => {
    const allowing = (...values: string[]) =>
      policy('allow', { podSelector: { matchExpressions: [{ key: 'app', operator: 'In', values }] }, ingress: [{}] });
    const stored = [web, ingress, canary('nginx'), policy('deny', { podSelector: {} }), allowing('web', 'web-primary')];
    expect(verdictOn(stored, [allowing('web')]).summary).toContain(`an outage of ${HOST}`);
  });

  it('lets a Canary take the place of a Service', () => {
    const own = service('web', { ports: [{ name: 'http', port: 80, targetPort: 8080 }] });
    expect(verdictOn([web, ingress, own], [canary('nginx')], [own]).concerns).toEqual([]);
    expect(verdictOn([web, ingress, own, service('other', own.spec)], [canary('nginx')]).concerns).toEqual([
      'UNDECIDED',
    ]);
  });

  it.each([
    ['a threshold', [canary('istio', AT_EDGE, { threshold: 9 })], [], []],
    ['a timeout', [canary('istio', { ...AT_EDGE, timeout: '5s' })], [], []],
    ['a host', [canary('istio', { ...AT_EDGE, hosts: ['b.test'] })], [], ['OUTAGE']],
    ['a target port', [canary('istio', { ...AT_EDGE, targetPort: 9090 })], [], ['UNDECIDED']],
    ['a field that is not modelled', [canary('istio', { ...AT_EDGE, backends: ['a'] })], [], ['UNDECIDED']],
    ['the loss of the Canary', [], [onIstio], ['OUTAGE', 'UNDECIDED']],
    ['the loss of the target', [], [web], ['ERROR']],
  ])('judges %s', (_, written, deleted, concerns) => {
    expect(verdictOn(site, written, deleted).concerns).toEqual(concerns);
  });

  it.each([undefined, 'contour'])('leaves the provider %s undecided', (provider) => {
    const edited = canary(provider, { timeout: '5s' });
    expect(verdictOn([web, canary(provider)], [edited]).concerns).toEqual(['UNDECIDED']);
  });

  it('doubts a Gateway whose route is not predicted', () => {
    const stored = [web, gateway(), httpRoute('other', []), canary(undefined, { gatewayRefs: [{ name: 'main' }] })];
    const { reasons } = verdictOn(stored, [gateway([{ name: 'http', port: 80, protocol: 'HTTP', hostname: HOST }])]);
    expect(reasons).toMatchObject([{ message: expect.stringContaining('Canary app/release is not predicted') }]);
  });

  it('warns of an edit of a route that Flagger overwrites', () => {
    const own = (host: string) => istio('VirtualService', 'web', { hosts: [host], http: [] });
    const { findings } = planOf([...site, own('a')], [own('b')]);
    expect(findings.introduced.map(({ code }) => code)).toEqual(['rollout/steered-route-edited']);
  });

  describe('on a cluster in the middle of a rollout', () => {
    const predicted = stateOf(...site);
    const weightAt = (index: number) => ['spec', 'http', 0, 'route', index, 'weight'];
    const live = predicted
      .kinds()
      .flatMap((kind) => predicted.list(kind))
      .map((it) => withValueAt(it, ['metadata', 'uid'], `${it.kind}-${it.metadata.name}`))
      .map((it) =>
        it.kind === 'VirtualService' ? withValueAt(withValueAt(it, weightAt(0), 70), weightAt(1), 30) : it,
      );
    const routeIn = (state: Snapshot) => state.get(Kind.VirtualService, 'app', 'web');

    it('keeps the live objects through a new image', () => {
      const report = planOf(live, [deployment('web', { image: 'web:2', ports: PORTS })]);
      expect(routeIn(report.after)).toBe(live.find(({ kind }) => kind === 'VirtualService'));
      expect(verdictOf(report).summary).toMatch(/^Safe:/);
    });

    it('changes only what follows from the edit', () => {
      const report = planOf(live, [canary('istio', { ...AT_EDGE, hosts: [HOST, 'b.test'] })]);
      expect(routeIn(report.after).spec).toMatchObject({
        hosts: [HOST, 'b.test', 'web'],
        http: [{ route: [{ weight: 70 }, { weight: 30 }] }],
      });
      expect(verdictOf(report).concerns).toEqual([]);
    });

    it('deletes what a deleted Canary owns', () => {
      const { after } = planOf(live, [], [onIstio]);
      expect(after.kinds()).toEqual([Kind.Deployment, Kind.IstioGateway]);
      expect(after.list(Kind.Deployment)).toHaveLength(1);
    });
  });
});
