import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeOf, runChecks } from '../../../model/checks.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { routeChecks } from '../checks.ts';
import { backend, httpRoute, path, planned, service } from '../testing/objects.ts';
import { ONE_AMONG_SEVERAL } from '../testing/random-routes.ts';
import { routesReached } from './routes-reached.ts';

const route = (name: string, prefix: string) => httpRoute(name, [{ ...path(prefix), ...backend('one') }]);
const STORED = [
  route('cart', '/cart'),
  route('items', '/cart/items'),
  route('search', '/search'),
  route('web', '/web'),
];
const reached = (drafted: object[], withFindings = '') =>
  routesReached(...planned(STORED, drafted), ({ metadata }) => metadata.name === withFindings)
    ?.map(({ metadata }) => metadata.name)
    .sort();

it('reaches the routes that a changed one meets, before or after, and those with findings', () => {
  expect(reached([route('cart', '/basket')])).toEqual(['cart', 'items']);
  expect(reached([route('cart', '/search/cart')])).toEqual(['cart', 'items', 'search']);
  expect(reached([route('new', '/new')], 'web')).toEqual(['new', 'web']);
});

it('reaches all routes of the host where more than routes change', () => {
  expect(reached([route('new', '/new'), service('four')])).toEqual(['cart', 'items', 'new', 'search', 'web']);
});

it('gives for a change of one route among several what a fresh computation gives', () => {
  const listed = (snapshot: Snapshot) =>
    runChecks(routeChecks, snapshot)
      .map((finding) => `${placeOf(finding)} ${finding.message}`)
      .sort();
  fc.assert(
    fc.property(ONE_AMONG_SEVERAL, ({ stored, drafted }) => {
      const [, after] = planned(stored, drafted);
      expect(listed(after)).toEqual(listed(Snapshot.of(after.kinds().flatMap((kind) => after.list(kind)))));
    }),
    { seed: 26, numRuns: 100 },
  );
});
