import fc from 'fast-check';
import { expect, it } from 'vitest';
import { canonicalJson } from '../../../../common/json.ts';
import { type KubeObject, keyOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { runs } from '../../../model/testing.ts';
import { callerNamed, MESH, peerAuthentication } from '../testing/mesh.ts';
import { HOST, istio, istioGateway, planned, server, service, to, virtualService } from '../testing/objects.ts';
import { deliveryOf } from '../trace/delivery.ts';
import { type TraceRequest, traceRequest } from '../trace/trace.ts';
import { movedRequests } from './moved-requests.ts';

const maybe = <T>(...values: T[]) => fc.constantFrom(undefined, ...values);
const rule = fc
  .tuple(
    fc.constantFrom(to('one'), to('two'), to('one', { subset: 'v1' })),
    maybe<object>({ sourceLabels: { app: 'cart' } }, { sourceNamespace: 'qa' }, { uri: { prefix: '/a' } }),
  )
  .map(([route, match]) => ({ ...route, ...(match && { match: [match] }) }));
const rules = fc.array(rule, { minLength: 1, maxLength: 3 });

/** One arbitrary for each object, so that a draft can change some and keep the rest. */
const PARTS: fc.Arbitrary<KubeObject | undefined>[] = [
  rules.map((http) => virtualService('site', http)),
  fc
    .tuple(rules, fc.constantFrom(['*'], ['*'], ['.'], ['qa']))
    .map(([http, exportTo]) => istio('VirtualService', 'one', { hosts: ['one'], http, exportTo })),
  fc.tuple(maybe('DISABLE', 'ISTIO_MUTUAL'), fc.constantFrom(['*'], ['*'], ['.'])).map(([mode, exportTo]) =>
    istio('DestinationRule', 'one', {
      host: 'one',
      exportTo,
      subsets: [{ name: 'v1', labels: { version: 'v1' } }],
      ...(mode && { trafficPolicy: { tls: { mode } } }),
    }),
  ),
  maybe('STRICT', 'DISABLE').map((mode) => (mode ? peerAuthentication('default', mode) : undefined)),
  maybe(['./*'], ['*/*']).map((hosts) => hosts && istio('Sidecar', 'qa/default', { egress: [{ hosts }] })),
  fc
    .constantFrom('web', 'web', 'wbe')
    .map((targetPort) => service('two', { ports: [{ name: 'http', port: 80, targetPort }] })),
  fc.constantFrom('edge', 'edge', 'egde').map((name) => istioGateway('edge', [server(80)], { istio: name })),
];

const REQUESTS: TraceRequest[] = ['/', '/a'].flatMap((path) => [
  { url: `http://${HOST}${path}` },
  ...['cart', 'two', 'qa/tester', 'old/cron'].map((name) => ({
    url: `http://one.app.svc.cluster.local${path}`,
    from: callerNamed(name),
  })),
]);

/** Where a request ends up, or that it is lost. */
function fateOf(snapshot: Snapshot, request: TraceRequest) {
  const trace = traceRequest(snapshot, request);
  const isLost = trace.outcome !== 'FORWARD' || deliveryOf(snapshot, trace)?.status === 'BLOCKED';
  return isLost ? 'lost' : canonicalJson(trace.backends);
}

it('lists every change in what becomes of any caller’s request, and each loss as an outage', () => {
  const seen = { byCaller: 0, byDelivery: 0 };
  const changed = fc.uniqueArray(fc.nat(PARTS.length - 1), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(fc.tuple(...PARTS), fc.tuple(...PARTS), changed, (stored, other, indexes) => {
      const drafted = indexes.flatMap((index) => other[index] ?? []);
      const deleted = indexes
        .flatMap((index) => stored[index] ?? [])
        .filter((it) => !drafted.map(keyOf).includes(keyOf(it)));
      const sides = planned([...MESH, ...stored.flatMap((it) => it ?? [])], drafted, deleted);
      const { moves } = movedRequests(...sides);
      const changeOf = (request: TraceRequest) =>
        `${new URL(request.url).hostname}: ${sides.map((side) => fateOf(side, request)).join(' to ')}`;

      for (const request of REQUESTS) {
        const [was, is] = sides.map((side) => fateOf(side, request));
        if (was === is) continue;
        const candidates = moves.filter(({ kind }) => is !== 'lost' || kind === 'STOPS');
        expect(
          candidates.map((move) => changeOf(move.request)),
          JSON.stringify(request),
        ).toContain(changeOf(request));
      }
      for (const { request, kind, before, after } of moves) {
        if (kind === 'STOPS') expect(changeOf(request)).toMatch(/\] to lost$/);
        if (request.from) seen.byCaller += 1;
        if (kind === 'STOPS' && canonicalJson(before.backends) === canonicalJson(after.backends)) seen.byDelivery += 1;
      }
    }),
    { seed: 6, numRuns: runs(100) },
  );
  expect(seen.byCaller).toBeGreaterThan(20);
  expect(seen.byDelivery).toBeGreaterThan(5);
});
