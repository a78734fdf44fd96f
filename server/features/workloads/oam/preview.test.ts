import { describe, expect, it } from 'vitest';
import { layDraft } from '../../../model/snapshot/draft.ts';
import { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { labelled, object, set } from '../testing.ts';
import { previewApplication } from './preview.ts';
import { component, configuration, scaler, scalerDefinition, velaApplication } from './testing.ts';

const image = { name: 'image', required: true, fieldPaths: ['spec.template.spec.containers[0].image'] };
const base = Snapshot.of([component('web', [image]), component('plain'), scalerDefinition]);
const previewOf = (entry: object, snapshot = base) => previewApplication(snapshot, configuration('site', entry))[0];

describe('previewApplication', () => {
  it('makes the workload and its traits, with labels, parameters and workloadRef', () => {
    const entry = {
      componentName: 'web',
      parameterValues: [{ name: 'image', value: 'web:2' }],
      traits: [{ trait: scaler }],
    };
    const [{ workload, traits }] = previewApplication(base, labelled(configuration('site', entry), { team: 'blue' }));
    const labels = {
      team: 'blue',
      'app.oam.dev/name': 'site',
      'app.oam.dev/component': 'web',
      'app.oam.dev/revision': 'web-v1',
    };
    expect(workload).toMatchObject({
      metadata: { name: 'web', namespace: 'shop', labels: { ...labels, 'app.oam.dev/resourceType': 'WORKLOAD' } },
      spec: { template: { spec: { containers: [{ image: 'web:2' }] } } },
    });
    expect(traits).toMatchObject([
      {
        metadata: { labels: { ...labels, 'app.oam.dev/resourceType': 'TRAIT' } },
        spec: { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
      },
    ]);
  });

  it('counts a new revision only when the draft changes the Component', () => {
    const live = base.edit([set(component('plain'), 'status.latestRevision.revision', 3)]);
    const edited = layDraft(live, {
      objects: [set(component('plain'), 'spec.workload.spec.replicas', 9)],
      deletions: [],
    });
    const revisions = [live, edited].map(
      (state) => previewOf({ componentName: 'plain' }, state).workload.metadata.labels,
    );
    expect(revisions.map((labels) => labels['app.oam.dev/revision'])).toEqual(['plain-v3', 'plain-v4']);
  });

  it('reads a pinned revision, and names the workload after it when a trait asks for that', () => {
    const stored = object('apps/v1', 'ControllerRevision', 'old-v2', { data: component('old') });
    const state = base.edit([stored, set(scalerDefinition, 'spec.revisionEnabled', true)]);
    expect(previewOf({ revisionName: 'old-v2', traits: [{ trait: scaler }] }, state).workload.metadata.name).toBe(
      'old-v2',
    );
  });

  it.each([
    [{ componentName: 'gone' }, 'Component gone is not among'],
    [{ componentName: 'web' }, 'The required parameter "image" has no value.'],
    [{ componentName: 'web', parameterValues: [{ name: 'imag', value: 'x' }] }, 'Did you mean "image"?'],
  ])('says why nothing is made of %j', (entry, problem) => {
    expect(previewOf(entry)).toMatchObject({ workload: undefined, problem: expect.stringContaining(problem) });
  });

  it('outlines KubeVela’s built-in types, and does not guess at others', () => {
    const application = velaApplication('site', { name: 'web', type: 'webservice' }, { name: 'chart', type: 'helm' });
    expect(previewApplication(base, application)).toMatchObject([
      { workload: { kind: 'Deployment', spec: { selector: { matchLabels: { 'app.oam.dev/component': 'web' } } } } },
      { workload: undefined, problem: expect.stringContaining('CUE') },
    ]);
  });
});
