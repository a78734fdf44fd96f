import { describe, expect, it } from 'vitest';
import { formatSelector } from '../../../model/kube/selector.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { selectPods } from '../label-index.ts';
import { deployment, labelled, object, pod, revision, service } from '../testing.ts';
import { nearMisses } from './near-misses.ts';
import { requireSelector } from './parse.ts';
import { selectionsOf } from './selected-by.ts';

const web = labelled(deployment('web', { app: 'web', tier: 'frontend' }), { team: 'blue' });
const snapshot = Snapshot.of([web, ...revision(web, 'a', 3), pod('db', { app: 'db' }), deployment('queue')]);
const missesOf = (text: string, namespace = 'shop') => nearMisses(snapshot, namespace, requireSelector(text));

describe('nearMisses', () => {
  it.each([
    ['app=web,tier=front', '3 pods have `app=web` but `tier=frontend`, not `tier=front`.'],
    ['app=wbe', '3 pods have `app=web`, not `app=wbe`.'],
    ['app.kubernetes.io/name=db', '1 pod has `app=db`, not `app.kubernetes.io/name=db`.'],
    ['app=db,zone=a', '1 pod has `app=db` but no `zone` label.'],
    ['app=web,!tier', '3 pods have `app=web` but `tier=frontend`, which `!tier` rules out.'],
    ['app=Queue', 'The pod template of Deployment shop/queue has `app=queue`, not `app=Queue`.'],
    ['team=blue', '`team=blue` is on Deployment shop/web, but pods get only the labels of the pod template.'],
  ])('explains %s', (text, message) => {
    expect(missesOf(text).map((miss) => miss.message)).toEqual([message]);
  });

  it.each(['app=payments', 'app=x,tier=y', '!app', ''])('has nothing to say of %j', (text) => {
    expect(missesOf(text)).toEqual([]);
  });

  it('points to another namespace', () => {
    expect(missesOf('app=web', 'staging')).toMatchObject([{ cause: 'OTHER_NAMESPACE', workloads: [web] }]);
  });

  it('suggests a selector that matches the pods that were missed', () => {
    const [{ suggestion, pods }] = missesOf('app=web,tier in (edge,front)');
    expect(formatSelector(suggestion)).toBe('app=web,tier in (edge,front,frontend)');
    expect(selectPods(snapshot, 'shop', suggestion)).toEqual(pods);
  });
});

it('lists everything that selects a pod', () => {
  const policy = object('networking.k8s.io/v1', 'NetworkPolicy', 'deny', { spec: { podSelector: {} } });
  const state = snapshot.edit([
    policy,
    service('web', { app: 'web' }),
    service('db', { app: 'db' }),
    deployment('twin', { app: 'web' }),
  ]);
  const selections = selectionsOf(state, state.get('Pod', 'shop', 'web-a-0'));
  expect(
    selections.map(({ field, effect }) => `${field.object.kind} ${field.object.metadata.name}: ${effect}`),
  ).toEqual([
    'Service web: Lists it as an endpoint',
    'Deployment twin: Matches it, but does not own it',
    'Deployment web: Owns it',
    'ReplicaSet web-a: Owns it',
    'NetworkPolicy deny: Filters its traffic',
  ]);
});
