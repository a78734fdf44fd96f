import { expect, it } from 'vitest';
import { Kind } from '../kube/kinds.ts';
import { whyMayExist } from './presence.ts';
import { Snapshot } from './snapshot.ts';

const withSource = (source: object) =>
  Snapshot.of([
    {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name: 'edge', namespace: 'argocd' },
      spec: { source, destination: { namespace: 'argocd' } },
    },
  ]);

it('takes a plugin, unlike a chart, to deploy beyond its Application’s namespace', () => {
  const why = (source: object) => whyMayExist(withSource(source), Kind.Service, 'shop', 'web');
  expect(why({ path: 'edge', plugin: {} })).toBe('Application argocd/edge, which is not rendered, may make it');
  expect(why({ chart: 'edge' })).toBeUndefined();
});
