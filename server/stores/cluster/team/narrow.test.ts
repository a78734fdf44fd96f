import { expect, it } from 'vitest';
import { keyOf } from '../../../../common/object.ts';
import { snapshotOf } from '../../../model/testing.ts';
import { ServedKinds } from '../discovery.ts';
import { narrowCoverageMap, narrowObjects, visibleSync, withShares } from './narrow.ts';
import { parseShare } from './shares.ts';

const whole = snapshotOf(
  ...['Service', 'ConfigMap'].flatMap((kind) =>
    ['team', 'infra'].flatMap((namespace) =>
      ['a', 'b'].map((name) => `{apiVersion: v1, kind: ${kind}, metadata: {name: ${name}, namespace: ${namespace}}}`),
    ),
  ),
  '{apiVersion: v1, kind: Node, metadata: {name: one}}',
);

function viewSharing(...texts: string[]) {
  const shares = texts.map(parseShare);
  const rights = withShares(new Map([['Service', ['team']]]), shares);
  const view = narrowObjects(whole, rights, shares).withCoverage(
    narrowCoverageMap(() => 'READ', whole.kinds(), rights),
  );
  return { view, keys: view.kinds().flatMap((kind) => view.list(kind).map(keyOf)) };
}

it('keeps only what may be listed, and does not call the rest missing', () => {
  const { view, keys } = viewSharing();
  expect(keys).toEqual(['Service/team/a', 'Service/team/b']);
  expect([view.lacks('Service', 'team', 'c'), view.lacks('Service', 'infra', 'c')]).toEqual([true, false]);
  expect(view.beforeDraft()).toBe(view);
});

it('shares one object without saying what else is there, or a whole kind', () => {
  const { view, keys } = viewSharing('Service/infra/a', 'ConfigMap/infra/*', 'Node/*');
  expect(keys).toEqual([
    'ConfigMap/infra/a',
    'ConfigMap/infra/b',
    'Node//one',
    'Service/infra/a',
    'Service/team/a',
    'Service/team/b',
  ]);
  expect(['Service', 'ConfigMap'].map((kind) => view.coverage(kind, 'infra'))).toEqual(['FORBIDDEN', 'READ']);
});

it.each([
  ['Gateway/a/b', 'Write Gateway.gateway.networking.k8s.io or Gateway.networking.istio.io.'],
  ['ConfigMap/*', 'write ConfigMap/NAMESPACE/NAME'],
  ['ConfigMap/a/config-*', 'where NAME may be *'],
  ['Node/a/b', 'write Node/NAME'],
])('refuses to share %s', (text, message) => {
  expect(() => parseShare(text)).toThrow(message);
});

it('counts a watch as visible only if it changes what the user is told', () => {
  const served = new ServedKinds([
    { apiVersion: 'v1', kind: 'Secret', plural: 'secrets', namespaced: true, verbs: [] },
  ]);
  const seenWith = (...watches: [namespace: string, phase: 'live' | 'forbidden'][]) => {
    const feeds = watches.map(([namespace, phase]) => ({ kind: 'Secret', namespace, state: { phase } }));
    return visibleSync({ served, feeds, outage: undefined }, new Map([['Secret', ['team']]]));
  };
  expect(seenWith(['infra', 'live'])).toEqual(seenWith());
  expect(seenWith(['team', 'forbidden'])).toEqual(seenWith());
  expect(seenWith(['team', 'live'])).not.toEqual(seenWith());
});
