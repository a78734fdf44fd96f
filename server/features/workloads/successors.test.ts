import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { successorOf } from './successors.ts';
import { cronJob, deployment, service, set, workload } from './testing.ts';

const running = (image: string, target: KubeObject) => set(target, 'spec.template.spec.containers', [{ image }]);
const web = deployment('web');
const front = service('front', { app: 'web' });

it.each<[string, KubeObject[], KubeObject[], string | undefined]>([
  [
    'the one behind its Service',
    [front],
    [front, deployment('a'), running('other', deployment('b', { app: 'web' }))],
    'b',
  ],
  [
    'the one that its Service turns to',
    [front],
    [service('front', { app: 'b' }), deployment('a'), deployment('b')],
    'b',
  ],
  [
    'the one with its image, whatever the tag',
    [],
    [running('other', deployment('a')), running('app:2@sha256:0', deployment('web-v2'))],
    'web-v2',
  ],
  ['its namesake of another kind', [], [running('other', workload('StatefulSet', 'web', { app: 'db' }))], 'web'],
  [
    'the one with its labels, among several with its image',
    [],
    [deployment('a'), deployment('b', { app: 'web' })],
    'b',
  ],
  ['nothing that only shares its image', [], [deployment('docs')], undefined],
  ['nothing if it stays', [], [web, deployment('a')], undefined],
  ['nothing that was there before', [deployment('a')], [deployment('a')], undefined],
  ['nothing where two fit alike', [], [deployment('web-a'), deployment('web-b')], undefined],
  ['nothing that fits another as well', [deployment('web-old')], [deployment('web-a')], undefined],
  ['no job for a server', [], [cronJob('web', { app: 'job' })], undefined],
])('pairs a workload with %s', (_, others, after, name) => {
  const comparison = { before: Snapshot.of([web, ...others]), after: Snapshot.of(after) };
  expect(successorOf(comparison, web)?.metadata.name).toBe(name);
});
