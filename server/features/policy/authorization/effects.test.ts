import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../../../common/field.ts';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import { reportOf } from '../../../changes/accounting/testing.ts';
import { effectsOf } from '../../../changes/effects.ts';
import { verdictOf } from '../../../changes/verdict.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { ON_ONE } from '../../routes/testing/authorization.ts';
import { namespace, peerAuthentication, workload } from '../../routes/testing/mesh.ts';
import { ingress, ingressPath, istio, object, service } from '../../routes/testing/objects.ts';

function plan(stored: KubeObject[], drafted: KubeObject[], deleted: KubeObject[] = []) {
  const all = [namespace('app'), workload('one'), workload('two'), service('one'), ...stored];
  const report = reportOf(Snapshot.of(all), drafted, deleted.map(refOf));
  const { concerns, hasEffects } = verdictOf(report);
  return {
    concerns,
    hasEffects,
    text: effectsOf(report)
      .flatMap(({ sentences }) => sentences)
      .join('\n'),
  };
}

describe('a PeerAuthentication', () => {
  const [strict, permissive] = [peerAuthentication('default', 'STRICT'), peerAuthentication('default', 'PERMISSIVE')];
  const outsider = [namespace('old', {}), workload('old/cron')];

  it('is an effect where every caller in view has a sidecar', () => {
    expect(plan([], [strict])).toMatchObject({
      concerns: [],
      text: expect.stringContaining('to STRICT for Deployment app/one and Deployment app/two, and by default in the'),
    });
    expect(plan([], [permissive])).toMatchObject({ concerns: [], hasEffects: false });
  });

  it('is an outage for a caller with none, unless the port is kept from the sidecar', () => {
    expect(plan(outsider, [strict]).concerns).toEqual(['OUTAGE']);
    const annotations = { 'traffic.sidecar.istio.io/excludeInboundPorts': '80' };
    const kept = withValueAt(workload('one'), ['spec', 'template', 'metadata', 'annotations'], annotations);
    expect(plan([...outsider, kept as KubeObject], [strict]).concerns).toEqual([]);
  });

  it('is an exposure where it lets plain text in, even on one port', () => {
    expect(plan([strict], [permissive]).concerns).toEqual(['EXPOSURE']);
    expect(plan([strict], [], [strict]).concerns).toEqual(['EXPOSURE']);
    const port = object('security.istio.io/v1', 'PeerAuthentication', 'one', {
      ...ON_ONE,
      portLevelMtls: { 8080: { mode: 'PERMISSIVE' } },
    });
    expect(plan([strict], [port])).toMatchObject({
      concerns: ['EXPOSURE'],
      text: expect.stringContaining('for port 8080 of Deployment app/one.'),
    });
  });

  it('exposes nothing when it goes with its namespace and the pods there', () => {
    const [home, pods, policy] = [namespace('old'), workload('old/cron'), peerAuthentication('old/default', 'STRICT')];
    const exposes = (...deleted: KubeObject[]) => plan([home, pods, policy], [], deleted).concerns.includes('EXPOSURE');
    expect([exposes(home, pods, policy), exposes(pods, policy)]).toEqual([false, true]);
  });

  it.each([
    ['a load balancer', service('one', { type: 'LoadBalancer' })],
    ['another proxy', ingress('site', [ingressPath('/', 'one')])],
    ['a workload whose Namespace is not in view', workload('far/job')],
  ])('is undecided beside %s', (_, stored) => {
    expect(plan([stored], [strict]).concerns).toEqual(['UNDECIDED']);
  });

  it('follows a workload into and out of its selector', () => {
    const locked = object('security.istio.io/v1', 'PeerAuthentication', 'locked', {
      selector: { matchLabels: { tier: 'locked' } },
      mtls: { mode: 'STRICT' },
    });
    const labelled = withValueAt(
      workload('one'),
      ['spec', 'template', 'metadata', 'labels', 'tier'],
      'locked',
    ) as KubeObject;
    expect(plan([...outsider, locked], [labelled]).concerns).toContain('OUTAGE');
    expect(plan([locked, labelled], [workload('one')]).concerns).toContain('EXPOSURE');
  });

  it('is undecided where it binds nothing in view', () => {
    expect(plan([], [peerAuthentication('far/default', 'STRICT')]).concerns).toContain('UNDECIDED');
  });
});

describe('a Sidecar', () => {
  const importing = (hosts: string[], more: object = {}) =>
    istio('Sidecar', 'default', { egress: [{ hosts }], ...more });

  it('is an effect where it gains a host, or narrows from all', () => {
    expect(plan([importing(['./*'])], [importing(['./*', 'auth/*'])])).toMatchObject({
      concerns: [],
      text: expect.stringContaining('newly import `auth/*`'),
    });
    expect(plan([], [importing(['./*'])])).toMatchObject({ concerns: [], text: expect.stringContaining('only `./*`') });
  });

  it('follows a workload into its selector', () => {
    const narrow = istio('Sidecar', 'narrow', {
      workloadSelector: { labels: { tier: 'x' } },
      egress: [{ hosts: ['./*'] }],
    });
    const labelled = withValueAt(
      workload('one'),
      ['spec', 'template', 'metadata', 'labels', 'tier'],
      'x',
    ) as KubeObject;
    expect(plan([importing(['./*', 'auth/*']), narrow], [labelled])).toMatchObject({
      concerns: ['UNDECIDED'],
      text: expect.stringContaining('no longer list `auth/*`'),
    });
  });

  it('is undecided where it drops a host that it listed, or refuses the rest', () => {
    expect(plan([importing(['./*', 'auth/*'])], [importing(['./*'])]).concerns).toEqual(['UNDECIDED']);
    const closed = { outboundTrafficPolicy: { mode: 'REGISTRY_ONLY' } };
    expect(plan([importing(['*/*'], closed)], [importing(['./*'], closed)]).concerns).toEqual(['UNDECIDED']);
  });
});
