import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { type Category, listObjects } from '../../features/workloads/listing.ts';
import { deployment, names, ownedBy, pod, service, set } from '../../features/workloads/testing.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { unhealthyFirst } from './order.ts';

const APPS = ['a', 'b', 'c'];

const podOf = (app: string, status: string) =>
  set(ownedBy(pod(app, { app }), deployment(app)), 'status', {
    phase: 'Running',
    podIP: '10.0.0.1',
    conditions: [{ type: 'Ready', status }],
  });

const objectsOfApp = (app: string): KubeObject[] => [
  set(deployment(app), 'spec.replicas', 1),
  service(app, { app }),
  podOf(app, 'True'),
];

it.each<Category>(['WORKLOADS', 'SERVICES', 'PODS'])(
  'puts the unhealthy %s first, as pods change',
  async (category) => {
    const listed = async (snapshot: Snapshot, problemsFirst = true) =>
      names(
        await unhealthyFirst({ snapshot, problemsFirst, signal: undefined }, category, listObjects(snapshot, category)),
      );
    const healthy = Snapshot.of(APPS.flatMap(objectsOfApp));
    const failing = healthy.edit([podOf('c', 'False')]);
    const moved = failing.edit([podOf('c', 'True'), podOf('b', 'False')]);

    expect(await listed(healthy)).toEqual(APPS);
    expect(await listed(failing)).toEqual(['c', 'a', 'b']);
    expect(await listed(failing, false)).toEqual(APPS);
    expect(await listed(moved)).toEqual(['b', 'a', 'c']);
  },
);
