import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { withValueAt } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { lacks } from '../support/programs.ts';
import { type Server, serve } from '../support/signalbox.ts';
import { deploymentOf, listPods, NODE, podOf, startPod } from './support.ts';

const SEED = 20_260_104;
const PATIENTLY = { timeout: 60_000, interval: 200 };

const key = fc.constantFrom('app', 'tier', 'example.com/rank', 'in', 'App', 'constructor');
const value = fc.constantFrom('web', 'Web', 'db', '', 'notin', '1', '02', '10', '9223372036854775808', 'a.b_c-d');
const gap = fc.constantFrom('', '', ' ', '\t');
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((texts) => texts.join(''));
const valueSet = fc.array(joined(gap, value), { maxLength: 4 }).map((values) => `(${values.join(',')})`);
const term = fc.oneof(
  joined(key, gap, fc.constantFrom('=', '==', '!=', '>', '<'), gap, value),
  joined(key, fc.constantFrom(' in', ' notin'), gap, valueSet),
  joined(fc.constantFrom('', '!'), gap, key),
);
const wellMeant = fc.array(joined(gap, term), { maxLength: 3 }).map((terms) => terms.join(','));
const symbol = fc.constantFrom(' ', ',', '(', ')', '=', '!', '>', '<', '-', '/', '"', 'é', ' in ', ' notin ');
const mistyped = fc
  .tuple(wellMeant, fc.nat(), symbol, fc.nat(1))
  .map(([text, place, inserted, removed]) =>
    [...text].toSpliced(place % (text.length + 1), removed, inserted).join(''),
  );

describe.skipIf(lacks('workloads on a cluster', ...CONTROL_PLANE, 'kube-controller-manager'))(
  'on a real cluster',
  () => {
    let plane: ControlPlane;
    let server: Server;
    const web = deploymentOf('shop', { app: 'shop', tier: 'front' });
    const namesOf = (pods: { namespace?: string; name: string }[]) =>
      pods.map((pod) => `${pod.namespace}/${pod.name}`).sort();

    beforeAll(async () => {
      plane = await startControlPlane({ controllers: true });
      const labelSets = fc.sample(fc.dictionary(key, value, { maxKeys: 6, noNullPrototype: true }), {
        seed: SEED,
        numRuns: 40,
      });
      await plane.apply([
        NODE,
        web,
        ...labelSets.map((labels, n) => podOf(`p${n}`, labels, n % 3 ? 'default' : 'kube-public')),
      ]);
      await vi.waitUntil(async () => (await listPods(plane, 'app=shop')).length === 2, PATIENTLY);
      server = await serve(['--kubeconfig', plane.kubeconfig]);
    });

    afterAll(async () => {
      await server?.stop();
      await plane?.stop();
    });

    it('gives the API server’s own answer to random selectors, and refuses the same ones', async () => {
      const outcomes = { refused: 0, empty: 0, matched: 0 };
      for (const selector of fc.sample(fc.oneof(wellMeant, mistyped), { seed: SEED, numRuns: 500 })) {
        const [theirs, ours] = await Promise.all([
          listPods(plane, selector),
          server.rest('workloads/select', { selector }),
        ]);
        const expected = theirs ? namesOf(theirs.map(({ metadata }) => metadata)) : 400;
        expect(ours.pods ? namesOf(ours.pods) : ours.status, JSON.stringify(selector)).toEqual(expected);
        outcomes[theirs ? (theirs.length > 0 && 'matched') || 'empty' : 'refused'] += 1;
      }
      expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(25);
    });

    it('offers a Service and an autoscaler that the server takes, and agrees with its EndpointSlice', async () => {
      const { offers } = await server.rest('workloads/offers', { object: { kind: 'deploy', name: 'shop' } });
      await plane.apply(
        offers.flatMap(({ type, objects }) => (type === 'SERVICE' || type === 'AUTOSCALER' ? objects : [])),
      );
      const [ready, unready] = await listPods(plane, 'app=shop');
      await startPod(plane, ready, '10.0.0.1');
      await startPod(plane, unready, '10.0.0.2', false);
      const expected = [ready, unready].map((pod) => [pod.metadata.name, pod === ready]);

      const theirs = async () => {
        const path = '/apis/discovery.k8s.io/v1/endpointslices?labelSelector=kubernetes.io/service-name=shop';
        const endpoints = (await plane.request('GET', path)).body.items.flatMap((slice) => slice.endpoints ?? []);
        return endpoints.map(({ targetRef, conditions }) => [targetRef.name, conditions.ready]).sort();
      };
      const ours = async () => {
        const query =
          '{ state { workloadVertex(id: "Service/default/shop") { endpoints { items { ready pod { ref { name } } } } } } }';
        const vertex = (await server.graphql(query)).data.state.workloadVertex;
        return vertex?.endpoints.items.map(({ pod, ready }) => [pod.ref.name, ready]);
      };
      await expect.poll(theirs, PATIENTLY).toEqual(expected);
      await expect.poll(ours, PATIENTLY).toEqual(expected);
    });

    it.each<[string | undefined, KubeObject]>([
      ['workload/selector-changed', withValueAt(web, ['spec', 'selector', 'matchLabels', 'tier'], 'front')],
      ['workload/selector-mismatch', withValueAt(web, ['spec', 'template', 'metadata', 'labels', 'app'], 'other')],
      [
        'workload/selector-invalid',
        withValueAt(deploymentOf('new', { app: 'new' }), ['spec', 'selector'], { matchLabels: {} }),
      ],
      [undefined, withValueAt(web, ['spec', 'selector', 'matchExpressions'], [])],
    ])('raises %s exactly where the server refuses', async (code, object) => {
      const { findings } = await server.rest('check', { manifests: JSON.stringify(object) });
      const errors = findings.filter(({ severity }) => severity === 'ERROR').map((finding) => finding.code);
      const isRefused = await plane.apply([object], { dryRun: true }).then(
        () => false,
        () => true,
      );
      expect([errors, isRefused]).toEqual(code ? [[code], true] : [[], false]);
    });
  },
);
