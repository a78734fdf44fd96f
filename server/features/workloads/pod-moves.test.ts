import { describe, expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { withGenerated } from '../index.ts';
import { podMoves } from './pod-moves.ts';
import { deployment, names, revision, service, set } from './testing.ts';

const web = set(deployment('web'), 'spec.template.metadata.labels.tier', 'front');
const next = deployment('next');
const front = service('front', { tier: 'front' });
const running = Snapshot.of([web, next, front, ...revision(web, 'a', 2), ...revision(next, 'b', 1)]);

function movesOf(objects: KubeObject[], base = running, deleted: KubeObject[] = []) {
  return podMoves(base, withGenerated(layDraft(base, { objects, deletions: deleted.map(refOf) }))).map((move) => {
    const pods = (sign: string, moved: typeof move.lost) =>
      moved.map(({ pod, byRollout }) => `${sign}${pod.metadata.name}${byRollout ? ' later' : ''}`);
    const templates = [
      ...names(move.templatesGained).map((name) => `+${name}`),
      ...names(move.templatesLost).map((name) => `-${name}`),
    ];
    return [
      ...pods('+', move.gained),
      ...pods('-', move.lost),
      ...templates,
      ...(move.leftEmpty ? ['empty'] : []),
    ].join(', ');
  });
}

describe('podMoves', () => {
  it('moves pods at once when a selector changes', () => {
    expect(movesOf([service('front', { app: 'next' })])).toEqual(['+next-b-0, -web-a-0, -web-a-1']);
  });

  it('moves pods with the rollout when a template’s labels change', () => {
    expect(movesOf([deployment('web')])).toEqual(['-web-a-0 later, -web-a-1 later, empty']);
    expect(movesOf([set(next, 'spec.template.metadata.labels.tier', 'front')])).toEqual(['+next-b-0 later']);
  });

  it('empties a pinned Service with any change of the template, and no other', () => {
    const base = running.edit([service('pinned', { app: 'web', 'pod-template-hash': 'a' })]);
    expect(movesOf([set(web, 'spec.template.spec.hostname', 'x')], base)).toEqual([
      '-web-a-0 later, -web-a-1 later, empty',
    ]);
    expect(movesOf([set(web, 'spec.replicas', 5)], base)).toEqual([]);
  });

  it('loses the pods of a workload that is deleted or scaled to zero', () => {
    expect(movesOf([], running, [web])).toEqual(['-web-a-0, -web-a-1, empty']);
    expect(movesOf([set(web, 'spec.replicas', 0)])).toEqual(['-web-a-0 later, -web-a-1 later, empty']);
  });

  it('does not call a Service empty whose deleted pod will be replaced', () => {
    const [replicaSet, only] = revision(web, 'a', 1);
    expect(movesOf([], Snapshot.of([web, front, replicaSet, only]), [only])).toEqual(['-web-a-0']);
  });

  it('goes by templates in a folder with no pods', () => {
    const folder = Snapshot.of([web, next, front]);
    expect(movesOf([service('front', { app: 'next' })], folder)).toEqual(['+next, -web']);
    expect(movesOf([deployment('web')], folder)).toEqual(['-web, empty']);
  });
});
