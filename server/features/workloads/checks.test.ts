import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type FieldPath, withValueAt } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { runChecks } from '../../model/checks.ts';
import { layDraft } from '../../model/snapshot/draft.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { workloadChecks } from './checks.ts';
import { WorkloadGraph } from './graph/graph.ts';
import { pictureAround } from './graph/picture.ts';
import { vertexOf } from './graph/vertices.ts';
import { component, configuration, scaler, scalerDefinition, velaApplication } from './oam/testing.ts';
import { podMoves } from './pod-moves.ts';
import { cronJob, deployment, labelled, object, ownedBy, pod, revision, service, set, workload } from './testing.ts';
import { offersFor } from './wiring/offers.ts';

const findingsIn = (snapshot: Snapshot) => runChecks(workloadChecks, snapshot);
const codesIn = (snapshot: Snapshot) => findingsIn(snapshot).map(({ code }) => code.replace('workload/', ''));

const web = deployment('web');
const store = set(workload('StatefulSet', 'db', { app: 'db' }), 'spec.serviceName', 'db');
const trait = object(scaler.apiVersion, scaler.kind, 'scale', {
  spec: { workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});
const velaWeb = { name: 'web', type: 'webservice' };

const toNumber = service('s', { app: 'web' }, 9999);
const running = (container: object) => set(web, 'spec.template.spec.containers', [container]);

const FAULTS: [string[], KubeObject[]][] = [
  [['service-selects-nothing'], [web, service('s', { app: 'webs' })]],
  [['service-pins-revision'], [web, service('s', { app: 'web', 'pod-template-hash': 'a' })]],
  [
    ['service-selects-job', 'service-spans-workloads'],
    [deployment('web', { app: 'web', a: 'b' }), cronJob('j', { app: 'web' }), service('s', { app: 'web' })],
  ],
  [['target-port-missing'], [web, service('s', { app: 'web' }, 'htp')]],
  [['target-port-missing'], [web, service('s', { app: 'web' }, '8080')]],
  [['target-port-undeclared'], [web, toNumber]],
  [['selector-invalid'], [web, set(service('s'), 'spec.selector', { matchLabels: { app: 'web' } })]],
  [['selector-invalid'], [set(web, 'spec.selector', { app: 'web' }), deployment('other')]],
  [['selector-mismatch'], [set(web, 'spec.selector.matchLabels', { app: 'api' })]],
  [['selector-overlap'], [web, deployment('canary', { app: 'web', track: 'canary' })]],
  [['governing-service-missing'], [store]],
  [['governing-service-missing'], [store, service('db', { app: 'db' })]],
  [['orphan-pod'], [pod('p', { 'pod-template-hash': 'a' })]],
  [['owner-cycle'], [ownedBy(web, web)]],
  [['oam-component-missing'], [configuration('site', { componentName: 'web' })]],
  [['oam-workload-ref-missing'], [scalerDefinition, trait]],
  [['oam-unique-pod-invalid'], [labelled(web, { 'definition.oam.dev/unique-pod': 'controller-revision-hash' })]],
  [
    ['oam-component-collision', 'oam-component-collision'],
    [velaApplication('a', velaWeb), velaApplication('b', velaWeb)],
  ],
];

describe('workload checks', () => {
  it.each(FAULTS)('raise %s, and each fix cures it', (codes, objects) => {
    const snapshot = Snapshot.of(objects);
    expect(codesIn(snapshot)).toEqual(codes);
    for (const fix of findingsIn(snapshot).flatMap(({ fixes }) => fixes))
      expect(codesIn(layDraft(snapshot, fix))).toEqual([]);
  });

  it.each<[string, KubeObject[]]>([
    ['a namespace with nothing to judge by', [service('s', { app: 'web' })]],
    ['a running Deployment', [web, ...revision(web, 'a', 2), service('s', { app: 'web' })]],
    ['Argo’s own hash', [web, service('s', { app: 'web', 'rollouts-pod-template-hash': 'a' })]],
    [
      'a port number that is an argument',
      [running({ ports: [{ containerPort: 1 }], args: ['--listen=:9999'] }), toNumber],
    ],
    [
      'a port number where only a sidecar declares any',
      [running({ name: 'istio-proxy', ports: [{ containerPort: 1 }] }), toNumber],
    ],
    [
      'a KubeVela component yet to be made',
      [deployment('x'), velaApplication('a', velaWeb), service('s', { 'app.oam.dev/component': 'web' })],
    ],
    [
      'a trait whose workload is yet to be made',
      [scalerDefinition, trait, component('web'), configuration('site', { componentName: 'web' })],
    ],
    [
      'a Knative Service’s pods',
      [
        web,
        workload('Service', 'k', {}, 'serving.knative.dev/v1'),
        service('s', { 'serving.knative.dev/service': 'k' }),
      ],
    ],
    [
      'a Rollout that borrows a template',
      [
        web,
        set(
          set(workload('Rollout', 'web', { app: 'web' }, 'argoproj.io/v1alpha1'), 'spec.template', undefined),
          'spec.workloadRef.name',
          'web',
        ),
      ],
    ],
  ])('are silent on %s', (_, objects) => {
    expect(codesIn(Snapshot.of(objects))).toEqual([]);
  });

  it('do not call missing what could not be read', () => {
    const objects = [
      store,
      service('s', { app: 'x' }),
      scalerDefinition,
      trait,
      configuration('a', { componentName: 'c' }),
    ];
    expect(codesIn(Snapshot.of(objects).withCoverage(() => 'FORBIDDEN'))).toEqual([]);
  });

  it('refuse a draft that changes a selector, and no other edit', () => {
    const codesWith = (edited: KubeObject) =>
      codesIn(layDraft(Snapshot.of([web]), { objects: [edited], deletions: [] }));
    expect(codesWith(deployment('web', { app: 'web', tier: 'a' }))).toEqual(['selector-changed']);
    expect(codesWith(set(web, 'spec.selector.matchExpressions', []))).toEqual([]);
  });
});

function pathsIn(value: unknown, path: FieldPath): FieldPath[] {
  if (typeof value !== 'object' || value === null) return [path];
  const steps = Object.entries(value).map(([key, child]) => [Array.isArray(value) ? Number(key) : key, child] as const);
  return [path, ...steps.flatMap(([step, child]) => pathsIn(child, [...path, step]))];
}

it('never throws on a value of the wrong type', () => {
  const site = configuration('site', {
    componentName: 'api',
    traits: [{ trait: scaler }],
    parameterValues: [{ name: 'p', value: 1 }],
  });
  const api = component('api', [{ name: 'p', fieldPaths: ['spec.replicas'] }]);
  const objects = [
    web,
    ...revision(web, 'a', 1),
    store,
    service('web', { app: 'web' }),
    site,
    api,
    scalerDefinition,
    trait,
    velaApplication('v', velaWeb),
  ];
  const places = objects.flatMap((each) =>
    ['spec', 'status'].flatMap((part) => pathsIn(each[part], [part]).map((path) => ({ each, path }))),
  );
  const base = Snapshot.of(objects);
  const junk = fc.constantFrom(null, 7, true, '', 'metadata', '__proto__', [], [null], {}, { a: [] });
  const property = fc.property(fc.constantFrom(...places), junk, ({ each, path }, value) => {
    const broken = withValueAt(each, path, value);
    const state = layDraft(base, { objects: [broken], deletions: [] });
    const graph = new WorkloadGraph(state);
    findingsIn(state);
    podMoves(base, state);
    offersFor(graph, vertexOf(broken));
    expect(pictureAround(graph, vertexOf(broken)).cards).not.toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
