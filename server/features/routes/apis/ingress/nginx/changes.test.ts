import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../../../common/object.ts';
import { objectGaps } from '../../../../../changes/accounting/object-gaps.ts';
import { reportOf } from '../../../../../changes/accounting/testing.ts';
import { movedRequests } from '../../../compare/moved-requests.ts';
import { nginxIngress as ingress, nginx } from '../../../testing/nginx.ts';
import { object, planned, service, stateWith } from '../../../testing/objects.ts';
import { explainTrace } from '../../../trace/explain.ts';
import { traceRequest } from '../../../trace/trace.ts';
import { installationsIn } from './installations.ts';

const site = (annotations: Record<string, string> = {}) => ingress('site', ['/ one'], annotations);
const undated = ({ metadata: { creationTimestamp, ...metadata }, ...rest }: KubeObject) => ({ ...rest, metadata });

function fateAfter(stored: KubeObject[], drafted: KubeObject[]) {
  const [, after] = planned([...nginx(), ...stored], drafted);
  return explainTrace(after, traceRequest(after, { url: 'a.test' })).summary;
}

describe('source ranges', () => {
  it.each([
    [{ 'whitelist-source-range': '10.0.0.0/8,' }, 'status 503'],
    [{ 'denylist-source-range': '10.0.0.0/8,,10.1.0.1' }, 'status 503'],
    [{ 'allowlist-source-range': '' }, 'status 503'],
    [{ 'denylist-source-range': '' }, 'status 503'],
    [{ 'whitelist-source-range': '' }, 'one'],
    [{ 'allowlist-source-range': '', 'whitelist-source-range': '10.0.0.0/8, 10.1.0.1' }, 'one'],
  ])('%j gives %s', (annotations, fate) => {
    expect(fateAfter([], [site(annotations)])).toMatch(new RegExp(`^${fate}`));
  });

  it('are the same in another order or under the newer name, but not with another range', () => {
    const stored = [...nginx(), site({ 'whitelist-source-range': '10.0.0.0/8,192.0.2.1' })];
    const moves = (value: string) =>
      movedRequests(...planned(stored, [site({ 'allowlist-source-range': value })])).moves.length;
    expect([moves('192.0.2.1, 10.0.0.0/8'), moves('192.0.2.2,10.0.0.0/8')]).toEqual([0, 1]);
  });
});

it('takes an Ingress that a change adds to files as the newer, whatever its name', () => {
  const canary = ingress('site-canary', ['/ one'], { canary: 'true', 'canary-weight': '10' });
  const added = [canary, ingress('zoo', ['/ two'])];
  expect(added.map((it) => fateAfter([undated(site())], [undated(it)]))).toEqual(['one', 'one']);
});

it('leaves a new minor version of the controller undecided, and passes a patch', () => {
  const gaps = (version: string) =>
    objectGaps(reportOf(stateWith(...nginx({}, { version: '1.11.3' }), site()), nginx({}, { version })));
  expect(gaps('1.11.5')).toEqual([]);
  expect(gaps('1.15.1')).toMatchObject([{ reason: expect.stringContaining('from 1.11 to 1.15') }]);
});

describe('a release that is not rendered', () => {
  const flux = (version: string, values?: object) =>
    object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'edge/ingress-nginx', { chart: { spec: { version } }, values });
  const argo = object('argoproj.io/v1alpha1', 'Application', 'argocd/edge', {
    sources: [
      { ref: 'values', targetRevision: 'main' },
      { chart: 'ingress-nginx', targetRevision: '4.10.*', helm: { values: 'controller:\n  ingressClass: inner\n' } },
    ],
  });
  const installed = (release: KubeObject) => installationsIn(stateWith(release))[0];

  it('has the version of its image, or else of the newest chart that fits', () => {
    const pinned = flux('4.11.5', { controller: { image: { tag: 'v1.12.1' } } });
    const releases = [flux('4.8.3'), flux('4.11.x'), flux('>=4.0.0 <4.12.3'), flux('^4.1.0'), argo, pinned];
    expect(releases.map((it) => installed(it)?.version?.[1])).toEqual([9, 11, 12, 15, 10, 12]);
  });

  it('has values that are written as text', () => {
    expect(installed(argo)?.flags.get('ingress-class')).toBe('inner');
  });
});

it.each([
  ['HTTP', 'HTTPS', { name: 'http' }, true],
  ['HTTP', 'HTTPS', {}, true],
  ['HTTP', 'GRPC', { name: 'https' }, true],
  ['HTTPS', 'HTTP', { name: 'https' }, true],
  ['HTTP', 'HTTPS', { name: 'https' }, false],
  ['HTTP', 'HTTPS', { targetPort: 8443 }, false],
  ['HTTP', 'GRPC', { name: 'http', appProtocol: 'kubernetes.io/h2c' }, false],
  ['HTTPS', 'HTTP', { name: 'http' }, false],
  ['HTTPS', 'https', { name: 'http' }, false],
])('a backend’s protocol from %s to %s on the port %j is undecided: %s', (was, is, port, isUndecided) => {
  const backend = service('one', { ports: [{ port: 80, ...port }] });
  const stored = stateWith(...nginx(), backend, site({ 'backend-protocol': was }));
  const gaps = objectGaps(reportOf(stored, [site({ 'backend-protocol': is })]));
  expect(gaps.some(({ reason }) => reason.includes(`would speak ${is}`))).toBe(isUndecided);
});
