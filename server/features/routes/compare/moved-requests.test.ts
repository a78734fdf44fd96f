import { describe, expect, it } from 'vitest';
import { layDraft } from '../../../model/snapshot/draft.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { withGenerated } from '../../index.ts';
import { MESH, peerAuthentication } from '../testing/mesh.ts';
import {
  BASICS,
  backend,
  gateway,
  gatewayApi,
  httpRoute,
  ingress,
  ingressPath,
  istio,
  istioGateway,
  path,
  planned,
  prefix,
  server,
  service,
  to,
  virtualService,
} from '../testing/objects.ts';
import { movedRequests } from './moved-requests.ts';

const compare = (...plan: Parameters<typeof planned>) => movedRequests(...planned(...plan));
const summaries = (...plan: Parameters<typeof planned>) => compare(...plan).moves.map(({ summary }) => summary);
const reasons = (...plan: Parameters<typeof planned>) => compare(...plan).undecided.map(({ reason }) => reason);
const site = (...http: object[]) => virtualService('site', http);
const NOTHING = { moves: [], undecided: [] };

describe('requests that move', () => {
  it('says a canary in words', () => {
    const canary = { ...prefix('/search', { headers: { 'x-beta': { exact: '1' } } }), ...to('two') };
    expect(summaries([site(to('one'))], [site(canary, to('one'))])).toEqual([
      'a.test/search with `x-beta: 1`: one → two',
    ]);
  });

  it('puts requests that stop being served first', () => {
    const before = site({ ...prefix('/a'), ...to('one') }, { ...prefix('/b'), ...to('one') });
    const after = site({ ...prefix('/c'), ...to('one') }, { ...prefix('/a'), ...to('two') });
    expect(compare([before], [after]).moves.map(({ kind }) => kind)).toEqual(['STOPS', 'BACKEND', 'STARTS']);
  });

  it('proves that reordering disjoint rules, scaling weights and adding a Service move nothing', () => {
    const half = (weight: number) => ({
      ...prefix('/a'),
      route: ['one', 'two'].map((host) => ({ destination: { host }, weight })),
    });
    const other = { ...prefix('/b'), ...to('three') };
    expect(compare([site(half(1), other)], [site(other, half(50)), service('four')])).toEqual(NOTHING);
  });

  it('counts a delay, and a field that is not modelled, as effects', () => {
    const delayed = {
      ...to('one'),
      fault: { delay: { fixedDelay: '7s', percentage: { value: 100 } } },
      corsPolicy: { maxAge: '1h' },
    };
    expect(summaries([site(to('one'))], [site(delayed)])).toEqual([
      'a.test/: gains a delay of 7s; gains corsPolicy {"maxAge":"1h"}',
    ]);
  });

  it('looks past an example on which two rewrites agree', () => {
    const rewriting = (rewrite: object) =>
      httpRoute('site', [
        { ...path('/a'), ...backend('one'), filters: [{ type: 'URLRewrite', urlRewrite: { path: rewrite } }] },
      ]);
    const [byPrefix, whole] = [
      { type: 'ReplacePrefixMatch', replacePrefixMatch: '/b' },
      { type: 'ReplaceFullPath', replaceFullPath: '/b' },
    ];
    expect(summaries([rewriting(byPrefix)], [rewriting(whole)])).toEqual(['a.test/a/: path `/b/` → `/b`']);
  });

  it('sees a deleted Service, Gateway or grant', () => {
    const grant = gatewayApi('ReferenceGrant', 'other/grant', {
      from: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', namespace: 'app' }],
      to: [{ group: '', kind: 'Service' }],
    });
    const stored = [grant, service('other/far'), httpRoute('site', [backend('far', { namespace: 'other' })])];
    expect(summaries(stored, [], [grant])).toEqual(['a.test/: far → status 500']);
    expect(summaries(stored, [], [service('other/far')])).toEqual(['a.test/: far → status 500']);
    expect(summaries(stored, [], [gateway()])).toEqual(['a.test/: far → no route (404)']);
  });

  it('sees a host that only reaches the change through a hop', () => {
    const inner = (...http: object[]) => virtualService('inner', http, { hosts: ['inner.test'], gateways: ['local'] });
    const stored = [
      istioGateway('local', [server(8081)]),
      service('door', { selector: { istio: 'local' }, ports: [{ port: 80, targetPort: 8081 }] }),
      site({ ...to('door'), rewrite: { authority: 'inner.test' } }),
      inner(to('one')),
    ];
    const tagged = { match: [{ headers: { tag: { exact: 'next' } } }], ...to('two') };
    expect(summaries(stored, [inner(tagged, to('one'))])).toContain('a.test/ with `tag: next`: one → two');
  });

  it('sees what a new exact host takes from a wildcard, and says a wildcard’s own move once', () => {
    const wide = (target: string) => virtualService('wide', [to(target)], { hosts: ['*'] });
    expect(summaries([wide('one')], [site({ ...prefix('/a'), ...to('one') })])).toEqual([
      'a.test/: one → no route (404)',
    ]);
    const elsewhere = virtualService('inside', [to('one')], { hosts: ['one'], gateways: ['mesh'] });
    expect(summaries([wide('one'), elsewhere], [wide('two')])).toEqual(['any.invalid/: one → two']);
  });

  it('sees the Services that a wildcard in the mesh takes over', () => {
    const all = virtualService('all', [to('one')], { hosts: ['*.app.svc.cluster.local'], gateways: ['mesh'] });
    expect(summaries([], [all])).toContain('two.app.svc.cluster.local/ in the mesh: two → one');
  });

  it('does not take a move to another gateway for no move', () => {
    const moved = virtualService('site', [to('one')], { gateways: ['inside'] });
    expect(summaries([istioGateway('inside'), site(to('one'))], [moved])).toEqual([
      'a.test/ through app/edge: one → one through Istio Gateway app/inside',
      'a.test/ through app/inside: no route (404) → one',
    ]);
  });

  it('never calls a conversion the same over an annotation', () => {
    const old = ingress('site', [ingressPath('/', 'one')], {
      annotations: { 'nginx.ingress.kubernetes.io/proxy-body-size': '8m' },
    });
    const plan: Parameters<typeof planned> = [[old], [httpRoute('site', [backend('one')])], [old]];
    expect(summaries(...plan)).toEqual(['a.test/: loses annotation nginx.ingress.kubernetes.io/proxy-body-size: 8m']);
    expect(reasons(...plan)).toEqual([expect.stringContaining('must now arrive at Gateway app/main')]);
  });

  it('sees a subset that selects other pods', () => {
    const rule = (version: string) =>
      istio('DestinationRule', 'one', { host: 'one', subsets: [{ name: 'live', labels: { version } }] });
    expect(summaries([rule('1'), site(to('one', { subset: 'live' }))], [rule('2')])).toEqual([
      expect.stringContaining('gains subset labels {"version":"2"}'),
    ]);
  });
});

describe('what cannot be decided', () => {
  it('leaves a swapped backend known, in a rule that depends on the caller', () => {
    const rule = (target: string) => site({ ...prefix('/', { sourceNamespace: 'qa' }), ...to(target) }, to('one'));
    expect(summaries([rule('two')], [rule('three')])).toEqual([
      'a.test/: two → three, unless the caller is outside the namespace qa',
    ]);
  });

  it('is said for what lies behind a rule that depends on the caller', () => {
    const rules = (target: string) => site({ ...prefix('/', { sourceNamespace: 'qa' }), ...to('one') }, to(target));
    expect(compare([rules('two')], [rules('three')])).toEqual({
      moves: [],
      undecided: [{ cause: 'NOT_MODELLED', host: 'a.test', reason: expect.stringContaining('namespace qa') }],
    });
  });

  it('is said for different regex rewrites that no example tells apart', () => {
    const rewriting = (match: string) =>
      site({ ...to('one'), rewrite: { uriRegexRewrite: { match, rewrite: 'new' } } });
    expect(reasons([rewriting('legacy')], [rewriting('lega(cy)')])).toHaveLength(1);
    expect(reasons([rewriting('legacy')], [rewriting('ancient')])).toEqual([]);
  });

  it('is said where routes cannot all be read', () => {
    const base = Snapshot.of([...BASICS, site(to('one'))]).withCoverage((kind) =>
      kind.startsWith('HTTPRoute') ? 'FORBIDDEN' : 'READ',
    );
    const after = layDraft(base, { objects: [site(to('two'))], deletions: [] });
    expect(movedRequests(withGenerated(base), withGenerated(after)).undecided).toEqual([
      { cause: 'NOT_READ', reason: expect.stringContaining('HTTPRoute objects may not be listed') },
    ]);
  });
});

describe('calls that no route names', () => {
  const stopped = (...sides: Parameters<typeof planned>) =>
    movedRequests(...planned(...sides)).moves.map(({ kind, host, request }) => `${kind} ${host} ${request.from?.name}`);

  it('stop for callers with no sidecar once mutual TLS is required', () => {
    expect(stopped(MESH, [peerAuthentication('default', 'STRICT')])).toEqual([
      'STOPS one.app.svc.cluster.local cron',
      'STOPS two.app.svc.cluster.local cron',
    ]);
  });

  it('stop with their ServiceEntry, but only under REGISTRY_ONLY', () => {
    const closed = istio('Sidecar', 'default', { outboundTrafficPolicy: { mode: 'REGISTRY_ONLY' } });
    const entry = istio('ServiceEntry', 'pay', { hosts: ['pay.test'], ports: [{ number: 80, protocol: 'HTTP' }] });
    expect(stopped([...MESH, closed, entry], [], [entry])).toEqual([expect.stringMatching(/^STOPS pay.test /)]);
    expect(stopped([...MESH, entry], [], [entry])).toEqual([]);
  });
});
