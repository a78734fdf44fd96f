import { describe, expect, it } from 'vitest';
import type { KubeObject } from '../../../../common/object.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { WorkloadGraph } from '../graph/graph.ts';
import { vertexOf } from '../graph/vertices.ts';
import { component, configuration, scaler } from '../oam/testing.ts';
import { cronJob, deployment, object, ownedBy, pod, revision, service, set } from '../testing.ts';
import { offersFor } from './offers.ts';

const web = set(deployment('web'), 'spec.template.metadata.labels', { app: 'web', tier: 'front', version: '7' });

function offerOf(type: string, subject: KubeObject, ...others: KubeObject[]) {
  const graph = new WorkloadGraph(Snapshot.of([subject, ...others]));
  return offersFor(graph, vertexOf(subject)).find((offer) => offer.type === type);
}

describe('a Service', () => {
  it('takes the workload’s own selector and its named ports', () => {
    expect(offerOf('SERVICE', web, ...revision(web, 'a', 1)).objects[0].spec).toEqual({
      selector: { app: 'web' },
      ports: [{ name: 'http', port: 8080, targetPort: 'http' }],
    });
  });

  it.each([pod('stray', { app: 'web' }), cronJob('report', { app: 'web' })])(
    'adds a label to keep out a $kind',
    (other) => {
      expect(offerOf('SERVICE', web, other).objects[0].spec.selector).toEqual({ app: 'web', tier: 'front' });
    },
  );

  it('is refused where only a version tells the pods apart', () => {
    expect(offerOf('SERVICE', web, deployment('twin', { app: 'web', tier: 'front' }))).toMatchObject({
      objects: [],
      description: expect.stringContaining('No lasting label tells its pods from Deployment shop/twin'),
    });
  });

  it('never takes the name of an existing one', () => {
    expect(offerOf('SERVICE', web, service('web', { app: 'x' })).objects[0].metadata.name).toBe('web-2');
  });

  it('can be pinned to a revision, as a separate offer', () => {
    expect(offerOf('PINNED_SERVICE', web, ...revision(web, 'abc', 1)).objects).toMatchObject([
      { metadata: { name: 'web-abc' }, spec: { selector: { app: 'web', 'pod-template-hash': 'abc' } } },
    ]);
  });

  it('is offered for an OAM component whose workload is yet to be made', () => {
    const { objects } = offerOf('SERVICE', component('api'), configuration('site', { componentName: 'api' }));
    expect(objects[0].spec.selector).toEqual({ app: 'api' });
  });
});

it('offers one autoscaler, and not a second', () => {
  const [autoscaler] = offerOf('AUTOSCALER', web).objects;
  expect(autoscaler.spec.scaleTargetRef).toEqual({ apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' });
  expect(offerOf('AUTOSCALER', web, autoscaler).objects).toEqual([]);
});

it('offers no autoscaler where a ManualScalerTrait sets the replicas', () => {
  const workloadRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
  const trait = object(scaler.apiVersion, scaler.kind, 'scale', { spec: { workloadRef } });
  const application = configuration('site', { componentName: 'api', traits: [{ trait: scaler }] });
  const refusal = { objects: [], description: expect.stringContaining('ManualScalerTrait') };
  expect(offerOf('AUTOSCALER', web, trait)).toMatchObject(refusal);
  expect(offerOf('AUTOSCALER', component('api'), application)).toMatchObject(refusal);
});

describe('a route', () => {
  it('uses the Service of a workload that is yet to be made', () => {
    const application = configuration('site', { componentName: 'api' });
    const { objects } = offerOf('ROUTE', component('api'), application, service('front', { app: 'api' }));
    expect(objects).toMatchObject([{ spec: { rules: [{ to: [{ service: 'front' }] }] } }]);
  });

  it('uses the Service of its name that a canary shares, and says so', () => {
    expect(offerOf('ROUTE', web, service('web', { app: 'web' }), deployment('canary', { app: 'web' }))).toMatchObject({
      objects: [{ kind: 'RouteDesign' }],
      description: expect.stringContaining('Service web also reaches Deployment shop/canary.'),
    });
  });

  it('uses the existing Service, and the domain of the gateway', () => {
    const gateway = object('networking.istio.io/v1', 'Gateway', 'edge', {
      spec: { servers: [{ hosts: ['*/*.shop.test'] }] },
    });
    expect(offerOf('ROUTE', web, service('front', { app: 'web' }), gateway).objects.map(({ spec }) => spec)).toEqual([
      {
        target: 'istio',
        hosts: ['web.shop.test'],
        gateways: ['shop/edge'],
        rules: [{ to: [{ service: 'front', port: 80 }] }],
      },
    ]);
  });

  it('brings a Service where there is none', () => {
    expect(offerOf('ROUTE', web).objects.map(({ kind }) => kind)).toEqual(['Service', 'RouteDesign']);
  });

  it('goes to the Revision of a Deployment that Knative manages', () => {
    const owner = object('serving.knative.dev/v1', 'Revision', 'web-00001');
    expect(offerOf('ROUTE', ownedBy(web, owner), owner).objects[0].spec.rules).toEqual([
      { to: [{ revision: 'web-00001' }] },
    ]);
  });
});
