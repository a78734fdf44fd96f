import { describe, expect, it } from 'vitest';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { podsOfWorkload, topLevelWorkloadOf, topLevelWorkloads } from './ownership.ts';
import { cronJob, deployment, names, object, ownedBy, pod, revision, set, template, workload } from './testing.ts';

const web = deployment('web');

describe('ownership', () => {
  it('gives a Deployment the pods of all its ReplicaSets, and none that only look like them', () => {
    const snapshot = Snapshot.of([
      web,
      ...revision(web, 'a', 1),
      ...revision(web, 'b', 1),
      pod('web-x', { app: 'web' }),
    ]);
    expect(names(topLevelWorkloads(snapshot, 'shop'))).toEqual(['web']);
    expect(names(podsOfWorkload(snapshot, web))).toEqual(['web-a-0', 'web-b-0']);
    expect(names(podsOfWorkload(snapshot, snapshot.list('ReplicaSet.apps')[1]))).toEqual(['web-b-0']);
  });

  it('does not give an owner that was made again the old pods', () => {
    const again = set(web, 'metadata.uid', 'new');
    const snapshot = Snapshot.of([again, ...revision(web, 'a', 1)]);
    expect(podsOfWorkload(snapshot, again)).toEqual([]);
    expect(names(topLevelWorkloads(snapshot, 'shop'))).toEqual(['web', 'web-a']);
  });

  it('goes by name where a manifest has no uid', () => {
    const written = set(web, 'metadata.uid', undefined);
    expect(podsOfWorkload(Snapshot.of([written, ...revision(web, 'a', 2)]), written)).toHaveLength(2);
  });

  it('follows a CronJob through its Jobs', () => {
    const report = cronJob('report', { app: 'report' });
    const job = ownedBy(workload('Job', 'report-1', { app: 'report' }, 'batch/v1'), report);
    const run = ownedBy(pod('run', {}), job);
    expect(topLevelWorkloadOf(Snapshot.of([report, job, run]), run)).toBe(report);
  });

  it('knows a custom workload by its shape', () => {
    const selector = { matchLabels: { a: 'b' } };
    const fleet = object('x.example/v1', 'Fleet', 'fleet', { spec: { selector, template: template({ a: 'b' }) } });
    const machines = object('x.example/v1', 'Machines', 'machines', { spec: { selector, template: { spec: {} } } });
    expect(names(topLevelWorkloads(Snapshot.of([fleet, machines]), 'shop'))).toEqual(['fleet']);
  });

  it('lists each member of an owner cycle with its own pods', () => {
    const a = ownedBy(deployment('a'), deployment('b'));
    const b = ownedBy(deployment('b'), a);
    const snapshot = Snapshot.of([a, b, ...revision(b, 'x', 1)]);
    expect(names(topLevelWorkloads(snapshot, 'shop'))).toEqual(['a', 'b']);
    expect([a, b].map((each) => podsOfWorkload(snapshot, each).length)).toEqual([0, 1]);
  });
});
