import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { component, configuration, madeBy, scaler, scalerDefinition, velaApplication } from '../oam/testing.ts';
import { deployment, labelled, object, ownedBy, pod, revision, service, set } from '../testing.ts';
import { WorkloadGraph } from './graph.ts';
import { MAX_CARDS, pictureAround } from './picture.ts';
import { statusOf } from './status.ts';

const web = set(deployment('web'), 'spec.replicas', 3);
const WEB = 'Deployment.apps/shop/web';
const graphOf = (...objects: KubeObject[]) => new WorkloadGraph(Snapshot.of(objects));

function drawn(graph: WorkloadGraph, id: string, unfolded: string[] = []) {
  const { cards, arrows } = pictureAround(graph, graph.vertex(id), unfolded);
  const label = (end: string) => cards.filter((card) => card.id === end).map(({ kind, name }) => `${kind} ${name}`);
  return arrows.map(({ from, to }) => `${label(from)} → ${label(to)}`).sort();
}

function foldsOf(...objects: KubeObject[]) {
  const graph = graphOf(...objects);
  return pictureAround(graph, graph.vertex(WEB)).cards.flatMap(({ role, kind }) => (role === 'POD' ? kind : []));
}

describe('the picture', () => {
  const withUniquePod = (key: string) => labelled(web, { 'definition.oam.dev/unique-pod': key });

  it('folds pods by revision, and leaves spent ReplicaSets out', () => {
    const autoscaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
    });
    const pods = [...revision(web, 'a', 2), ...revision(web, 'b', 1), ...revision(web, 'old', 0)];
    const graph = graphOf(web, ...pods, autoscaler, service('web', { app: 'web' }));
    expect(drawn(graph, WEB)).toEqual([
      'Deployment web → ReplicaSet web-a',
      'Deployment web → ReplicaSet web-b',
      'HorizontalPodAutoscaler web → Deployment web',
      'Pods · a 2 pods → Node node-1',
      'Pods · b 1 pod → Node node-1',
      'ReplicaSet web-a → Pods · a 2 pods',
      'ReplicaSet web-b → Pods · b 1 pod',
      'Service web → Pods · a 2 pods',
      'Service web → Pods · b 1 pod',
    ]);
    expect(statusOf(graph, graph.vertex(WEB))).toEqual({ health: 'WARNING', text: '3 of 3 ready, 2 revisions' });
  });

  it('folds by the label that OAM names, if the pods have it', () => {
    const pods = revision(web, 'a', 2).map((each, index) => labelled(each, { build: `b${index}` }));
    expect(foldsOf(withUniquePod('build'), ...pods)).toEqual(['Pods · b1', 'Pods · b2']);
    expect(foldsOf(withUniquePod('absent'), ...pods)).toEqual(['Pods · a']);
  });

  it("folds by a definition's revisionLabel, unless the workload names another", () => {
    const definition = {
      apiVersion: 'core.oam.dev/v1alpha2',
      kind: 'WorkloadDefinition',
      metadata: { name: 'deployments.apps' },
      spec: { revisionLabel: 'build' },
    };
    const pods = revision(web, 'a', 2).map((each, index) => labelled(each, { build: `b${index}`, track: 'stable' }));
    expect(foldsOf(web, definition, ...pods)).toEqual(['Pods · b1', 'Pods · b2']);
    expect(foldsOf(withUniquePod('track'), definition, ...pods)).toEqual(['Pods · stable']);
  });

  it('says how much was cut, and keeps the owners', () => {
    const graph = graphOf(web, ...revision(web, 'a', 200), service('web', { app: 'web' }));
    const { cards, total } = pictureAround(graph, graph.vertex(WEB), [`pods:${WEB}:a`]);
    expect([cards.length, total]).toEqual([MAX_CARDS, 204]);
    expect(cards.map(({ role }) => role)).toContain('SERVICE');
  });
});

describe('links', () => {
  it('go through the template where there are no pods, and say so', () => {
    const graph = graphOf(web, service('web', { app: 'web' }));
    expect(graph.links(graph.vertex(WEB), 'incoming')).toMatchObject([
      {
        type: 'MATCHES_TEMPLATE',
        reason: 'There are no pods, so this goes by the pod template, which matches app=web.',
      },
    ]);
  });

  it('tell a missing owner from a replaced one and from one that cannot be read', () => {
    const orphans = Snapshot.of(revision(web, 'a', 0));
    const ownerIn = (snapshot: Snapshot) => {
      const graph = new WorkloadGraph(snapshot);
      return graph.links(graph.vertex('ReplicaSet.apps/shop/web-a'), 'incoming')[0].from;
    };
    expect(ownerIn(orphans)).toMatchObject({ presence: 'MISSING', id: WEB });
    expect(ownerIn(orphans.edit([set(web, 'metadata.uid', 'new')])).note).toContain('another uid');
    expect(ownerIn(orphans.withCoverage(() => 'FORBIDDEN')).presence).toBe('UNREADABLE');
  });

  it('mark an owner cycle, and the walk ends', () => {
    const a = object('x.example/v1', 'Manager', 'a');
    const graph = graphOf(ownedBy(a, web), ownedBy(web, a));
    expect(pictureAround(graph, graph.vertex(WEB)).arrows.map(({ problem }) => problem)).toEqual([
      'Owner cycle',
      'Owner cycle',
    ]);
  });

  it('lead from a Knative Service and a Revision’s public Service to the pods', () => {
    const knative = object('serving.knative.dev/v1', 'Service', 'web');
    const first = labelled(object('serving.knative.dev/v1', 'Revision', 'web-1'), {
      'serving.knative.dev/service': 'web',
    });
    const graph = graphOf(knative, first, service('web-1'), ownedBy(web, first), ...revision(web, 'a', 2));
    const counts = ['Service.serving.knative.dev/shop/web', 'Service/shop/web-1'].map(
      (id) => graph.podsOf(graph.vertex(id)).length,
    );
    expect(counts).toEqual([2, 2]);
  });

  it('lead from a node back to its pods in every namespace', () => {
    const graph = graphOf(pod('a', {}), set(pod('b', {}), 'metadata.namespace', 'other'));
    expect(graph.podsOf(graph.vertex('Node//node-1')).map(({ ref }) => ref.name)).toEqual(['b', 'a']);
  });
});

describe('OAM', () => {
  const SITE = 'ApplicationConfiguration.core.oam.dev/shop/site';
  const site = configuration('site', { componentName: 'web', traits: [{ trait: scaler }] });

  it('goes by labels to the workload, and by ownership to pods that have no OAM labels', () => {
    const made = ownedBy(madeBy(web, 'site', 'web', 'web-v2'), site);
    const workloadRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
    const trait = madeBy(
      object(scaler.apiVersion, scaler.kind, 'scale', { spec: { workloadRef } }),
      'site',
      'web',
      'web-v2',
    );
    expect(
      drawn(graphOf(site, component('web'), scalerDefinition, made, trait, ...revision(web, 'a', 1)), SITE),
    ).toEqual([
      'ApplicationConfiguration site → Component web',
      'Component web → Revision web-v2',
      'Deployment web → ReplicaSet web-a',
      'ManualScalerTrait scale → Deployment web',
      'Pods · a 1 pod → Node node-1',
      'ReplicaSet web-a → Pods · a 1 pod',
      'Revision web-v2 → Deployment web',
      'Revision web-v2 → ManualScalerTrait scale',
    ]);
  });

  it('shows what would be made where nothing has been', () => {
    const graph = graphOf(site, component('web'), service('web', { app: 'web' }));
    expect(graph.vertex(WEB).presence).toBe('PREDICTED');
    expect(drawn(graph, SITE)).toContain('Service web → Deployment web');
  });

  it('keeps apart two applications that share a Component', () => {
    const [one, two] = ['site', 'blog'].map((name) => madeBy(deployment(`${name}-web`), name, 'web', 'web-v1'));
    const blog = configuration('blog', { componentName: 'web' });
    const graph = graphOf(site, blog, component('web'), one, two, ...revision(one, 'a', 1), ...revision(two, 'a', 1));
    expect(graph.podsOf(graph.vertex(SITE)).map(({ ref }) => ref.name)).toEqual(['site-web-a-0']);
  });

  it('follows KubeVela into another namespace, with no owner and no revision', () => {
    const application = set(velaApplication('site', { name: 'web', type: 'webservice' }), 'metadata.namespace', 'apps');
    const made = labelled(madeBy(web, 'site', 'web'), { 'app.oam.dev/namespace': 'apps' });
    expect(drawn(graphOf(application, made), WEB)).toEqual([
      'Application site → Component web',
      'Component web → Deployment web',
    ]);
  });

  it('adds what KubeVela applied to this cluster without labels, and nothing twice', () => {
    const applied = (name: string, cluster?: string) => ({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      namespace: 'shop',
      name,
      cluster,
    });
    const application = set(velaApplication('site', { name: 'web', type: 'webservice' }), 'status.appliedResources', [
      applied('web'),
      applied('bare', 'local'),
      applied('gone'),
      applied('remote', 'edge'),
    ]);
    const graph = graphOf(application, madeBy(web, 'site', 'web'), deployment('bare'), deployment('remote'));
    const links = graph.links(graph.vertex('Application.core.oam.dev/shop/site'), 'outgoing');
    expect(
      links.filter(({ reason }) => reason.includes('appliedResources')).map(({ to }) => [to.ref.name, to.presence]),
    ).toEqual([
      ['bare', 'PRESENT'],
      ['gone', 'MISSING'],
    ]);
  });
});
