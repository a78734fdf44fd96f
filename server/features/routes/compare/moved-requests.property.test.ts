import fc from 'fast-check';
import { expect, it } from 'vitest';
import { canonicalJson } from '../../../../common/json.ts';
import { type KubeObject, keyOf } from '../../../../common/object.ts';
import { runs } from '../../../model/testing.ts';
import { NGINX_CHANGES, NGINX_REQUESTS, nginx } from '../testing/nginx.ts';
import { planned, service } from '../testing/objects.ts';
import { GENERATORS, ONE_AMONG_SEVERAL, REQUESTS } from '../testing/random-routes.ts';
import { type Trace, traceRequest } from '../trace/trace.ts';
import { movedRequests } from './moved-requests.ts';

/** All that a client or a backend could observe, worked out apart from the code under test. */
function observed({ endings }: Trace) {
  const shares = new Map<string, number>();
  for (const { outcome, backend, forwarded, status, location, traits, percent } of endings) {
    const key = canonicalJson([outcome, backend, forwarded, status, location, traits]);
    shares.set(key, (shares.get(key) ?? 0) + percent);
  }
  return [...shares]
    .map(([key, percent]) => `${key} ${percent.toFixed(3)}`)
    .sort()
    .join();
}

/** A class is the pair of matches that win. */
const classOf = (...traces: Trace[]) =>
  traces.map(({ steps }) => `${steps[0]?.winner?.owner.metadata.name} ${steps[0]?.winner?.match.origin.path}`).join();

function expectSoundAndComplete(stored: KubeObject[], drafted: KubeObject[], deleted: KubeObject[], requests) {
  const [before, after] = planned(stored, drafted, deleted);
  const { moves, undecided } = movedRequests(before, after);
  expect(undecided.filter(({ remedy }) => !remedy?.includes('DNS'))).toEqual([]);
  for (const { request } of moves) {
    expect(observed(traceRequest(before, request))).not.toBe(observed(traceRequest(after, request)));
  }
  const listed = new Set(moves.map((move) => classOf(move.before, move.after)));
  for (const request of requests) {
    const [was, is] = [traceRequest(before, request), traceRequest(after, request)];
    if (observed(was) !== observed(is)) expect(listed, JSON.stringify(request)).toContain(classOf(was, is));
  }
  return moves.length;
}

const replacing = (stored: KubeObject[], drafted: KubeObject[], requests = REQUESTS) =>
  expectSoundAndComplete(
    stored,
    drafted,
    stored.filter((it) => !drafted.map(keyOf).includes(keyOf(it))),
    requests,
  );

it.each(Object.entries(GENERATORS))(
  'lists just the classes that move when %s objects change',
  (_, { routes, requests }) => {
    let moves = 0;
    fc.assert(
      fc.property(routes, routes, (stored, drafted) => {
        moves += replacing(stored, drafted, requests);
      }),
      { seed: 3, numRuns: runs(15) },
    );
    expect(moves).toBeGreaterThan(runs(Math.min(15, 7.5 * requests.length)));
  },
);

it('lists just the classes that move when one of a host’s routes changes', () => {
  fc.assert(
    fc.property(
      ONE_AMONG_SEVERAL,
      ({ stored, drafted, requests }) => void expectSoundAndComplete(stored, drafted, [], requests),
    ),
    { seed: 8, numRuns: runs(30) },
  );
});

it('lists just the classes that move when a host changes its API', () => {
  const { VirtualService, HTTPRoute, Ingress, 'Knative Ingress on Contour': contour } = GENERATORS;
  const pairs = [
    [Ingress, HTTPRoute],
    [VirtualService, HTTPRoute],
    [contour, VirtualService],
  ];
  for (const pair of pairs) {
    fc.assert(
      fc.property(
        fc.tuple(...pair.map(({ routes }) => routes)),
        ([stored = [], drafted = []]) => void replacing(stored, drafted),
      ),
      { seed: 4, numRuns: runs(10) },
    );
  }
});

it.each(Object.entries(GENERATORS))(
  'lists just the classes that move when a Service of a %s is deleted',
  (_, { routes, requests }) => {
    fc.assert(
      fc.property(routes, (stored) => void expectSoundAndComplete(stored, [], [service('two')], requests)),
      { seed: 5, numRuns: runs(3) },
    );
  },
);

it('lists just the classes that move, on every host, when an Ingress of ingress-nginx changes', () => {
  let [count, onOtherHosts] = [0, 0];
  fc.assert(
    fc.property(NGINX_CHANGES, ([stored, drafted]) => {
      const [before, after] = planned([...nginx(), ...stored], [drafted]);
      const { moves, undecided } = movedRequests(before, after);
      // A table that cannot load, and two regex rewrites that no example tells apart, are rightly left open.
      const open = undecided
        .filter(({ reason }) => /cannot load|cannot be compared/.test(reason))
        .map(({ host }) => host);
      for (const move of moves.filter(({ kind }) => kind !== 'STARTS' && kind !== 'STOPS')) {
        expect(observed(traceRequest(before, move.request))).not.toBe(observed(traceRequest(after, move.request)));
      }
      const listed = new Set(moves.map((move) => `${move.host} ${classOf(move.before, move.after)}`));
      for (const request of NGINX_REQUESTS) {
        const [was, is] = [traceRequest(before, request), traceRequest(after, request)];
        // The names that no server has are compared as one.
        const host = [was, is].every(({ steps }) => (steps[0]?.table.virtualHost ?? '*') === '*')
          ? '*'
          : new URL(request.url).hostname;
        // At an alias of two hosts, a request that only ceases or comes to be in doubt is named as undecided.
        const differsInDoubtOnly =
          undecided.some((gap) => gap.host === host && gap.reason.includes('which of them nginx takes')) &&
          [was, is].some(({ outcome }) => outcome === 'UNKNOWN') &&
          observed(was).replace(/^\["\w+"/, '') === observed(is).replace(/^\["\w+"/, '');
        if (observed(was) !== observed(is) && !open.includes(host) && !differsInDoubtOnly)
          expect(listed, JSON.stringify(request)).toContain(`${host} ${classOf(was, is)}`);
      }
      count += moves.length;
      onOtherHosts += moves.filter(({ host }) => !JSON.stringify(drafted.spec).includes(`"${host}"`)).length;
    }),
    { seed: 6, numRuns: runs(60), endOnFailure: true },
  );
  expect([count > 100, onOtherHosts > 10]).toEqual([true, true]);
});
