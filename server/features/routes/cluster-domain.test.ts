import { expect, it } from 'vitest';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { routeChecks } from './checks.ts';
import { movedRequests } from './compare/moved-requests.ts';
import { listHosts } from './overview/hosts.ts';
import { istio, planned, service, stateWith, to, virtualService } from './testing/objects.ts';
import { traceRequest } from './trace/trace.ts';
import { describeOutcome } from './trace/words.ts';

const SETTINGS = { clusterDomain: 'corp.test' };
const state = (...objects: KubeObject[]) => stateWith(...objects).withSettings(SETTINGS);
const fate = (url: string, ...objects: KubeObject[]) => describeOutcome(traceRequest(state(...objects), { url }));
const inMesh = (host: string, target: string) =>
  virtualService('site', [to(target)], { hosts: [host], gateways: ['mesh'] });

it('finds a backend, and its subsets, by its name in the cluster’s domain', () => {
  const rule = istio('DestinationRule', 'one', { host: 'one', subsets: [{ name: 'v1', labels: {} }] });
  expect(fate('a.test', rule, virtualService('site', [to('one.app.svc.corp.test', { subset: 'v1' })]))).toBe(
    'one (v1)',
  );
  expect(fate('a.test', virtualService('site', [to('one')]))).toBe('one');
});

it('does not find one by the usual domain, and offers the right name', () => {
  const route = virtualService('site', [to('one.app.svc.cluster.local')]);
  expect(fate('a.test', route)).toBe('status 503');
  expect(runChecks(routeChecks, state(route)).map(({ fixes }) => fixes[0]?.title)).toEqual([
    'Use one.app.svc.corp.test',
  ]);
});

it.each(['one', 'one.app.svc.corp.test'])('lists and traces a host of the mesh that is written %s', (host) => {
  expect(listHosts(state(inMesh(host, 'two')), { internal: true })).toEqual(['one.app.svc.corp.test']);
  expect(['one.app', 'one.app.svc.corp.test'].map((url) => fate(url, inMesh(host, 'two')))).toEqual(['two', 'two']);
});

it('does not promise that a pod reaches a Service by the usual domain', () => {
  expect(traceRequest(state(inMesh('one', 'two')), { url: 'one.app.svc.cluster.local' })).toMatchObject({
    outcome: 'UNKNOWN',
    reason: expect.stringContaining('Did you mean one.app.svc.corp.test?'),
  });
});

it('sees nothing undecided in a change to a route of the mesh', () => {
  const [before, after] = planned([inMesh('one', 'one')], [inMesh('one', 'two')]);
  const { moves } = movedRequests(before.withSettings(SETTINGS), after.withSettings(SETTINGS));
  expect(moves.map(({ summary }) => summary)).toEqual([expect.stringMatching(/^one.app.svc.corp.test.*one.* → two/)]);
});

it('sees what a deleted Service does to a route that names it in full', () => {
  const [before, after] = planned([virtualService('site', [to('one.app.svc.corp.test')])], [], [service('one')]);
  const { moves } = movedRequests(before.withSettings(SETTINGS), after.withSettings(SETTINGS));
  expect(moves.map(({ summary }) => summary)).toEqual(['a.test/: one → status 503']);
});
