import fc from 'fast-check';
import { expect, it } from 'vitest';
import { kindIdOf } from '../../../../common/object.ts';
import { ROUTE_KINDS } from '../lookup/route-objects.ts';
import { GENERATORS } from './random-routes.ts';

it('generates every kind of route that is modelled', () => {
  const samples = Object.values(GENERATORS).flatMap(({ routes }) => fc.sample(routes, { seed: 1, numRuns: 10 }).flat());
  // A kind may be served under an older group too.
  const inPresentGroup = (kind: string) => kind.replace('traefik.containo.us', 'traefik.io');
  expect(ROUTE_KINDS.map(inPresentGroup).filter((kind) => !samples.map(kindIdOf).includes(kind))).toEqual([]);
});
