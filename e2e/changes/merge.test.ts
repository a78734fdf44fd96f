import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { authoredPart, type KubeObject, LAST_APPLIED_ANNOTATION, refOf } from '../../common/object.ts';
import { runs } from '../../server/model/testing.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { namespace, service } from '../support/objects.ts';
import { lacks, program } from '../support/programs.ts';
import { type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';
import { applyView } from './support.ts';

const some = <Item>(...items: Item[]) => fc.shuffledSubarray(items);
const maybe = <Item>(...items: Item[]) => fc.constantFrom(undefined, ...items);
const value = fc.constantFrom('1', '2');

const edits = fc.record({
  labels: fc.option(fc.dictionary(fc.constantFrom('a', 'b', 'theirs'), value, { minKeys: 1 }), { nil: undefined }),
  replicas: maybe(2, 3),
  strategy: maybe<object>({ type: 'Recreate' }, { type: 'RollingUpdate', rollingUpdate: { maxSurge: 2 } }),
  containers: some('web', 'log', 'cache').filter((names) => names.length > 0),
  env: some('A', 'B', 'C'),
  args: maybe(['x'], ['y', 'x']),
  volume: maybe<object>({ emptyDir: {} }, { configMap: { name: 'c' } }),
  ports: some(80, 81, 82).filter((ports) => ports.length > 0),
  value,
  meddling: maybe('scale', 'sidecar', 'label', 'variable'),
});

type Edit = typeof edits extends fc.Arbitrary<infer Shape> ? Shape : never;

function deployment(name: string, pod: object = {}, spec: object = {}): KubeObject {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'web' }], ...pod } };
  const metadata = { name, namespace: 'default' };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

function objectsFor(name: string, namespace: string, edit: Edit): KubeObject[] {
  const { labels, replicas, strategy, args, volume, value } = edit;
  const env = edit.env.length > 0 ? edit.env.map((name) => ({ name, value })) : undefined;
  const containers = edit.containers.map((name) => ({ name, image: `${name}:${value}`, args, env }));
  const ports = edit.ports.map((port) => ({ name: `p${port}`, port, targetPort: 8000 + Number(value) }));
  return [
    deployment(name, { containers, volumes: volume && [{ name: 'v', ...volume }] }, { replicas, strategy }),
    service(name, namespace, { ports, clusterIP: 'None' }),
    { apiVersion: 'example.com/v1', kind: 'Widget', spec: { env, strategy, replicas } },
  ].map((object) => ({ ...object, metadata: { name, namespace, labels } }));
}

const inPod = (container: object) => ({ spec: { template: { spec: { containers: [container] } } } });
const MEDDLING: Record<string, object> = {
  scale: { spec: { replicas: 5 } },
  label: { metadata: { labels: { theirs: 'kept' }, annotations: { note: 'kept' } } },
  sidecar: inPod({ name: 'sidecar', image: 'sidecar' }),
  variable: inPod({ name: 'web', image: 'web:9', env: [{ name: 'INJECTED', value: '1' }] }),
};

describe.skipIf(lacks('beside kubectl and Helm', 'kubectl', 'helm', ...CONTROL_PLANE))(
  'beside kubectl and Helm',
  () => {
    let plane: ControlPlane;
    let server: Server;
    const HOME = tempFolder();
    const run = (name: 'kubectl' | 'helm', ...args: string[]) =>
      promisify(execFile)(program(name), args, { env: { HOME, KUBECONFIG: plane.kubeconfig } });
    const textOf = (...objects: object[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
    const fileOf = (...objects: object[]) => join(tempFolder({ 'a.yaml': textOf(...objects) }), 'a.yaml');
    const warningsOf = async (view: object) =>
      (await server.rest('plan', view)).warnings.map(({ message }: { message: string }) => message).join('\n');
    async function applied(view: object, options: object = {}) {
      const answer = await applyView(server, view, { force: true, ...options });
      expect(answer.detail).toBeUndefined();
      return answer.changeId;
    }

    beforeAll(async () => {
      plane = await startControlPlane();
      await plane.installCrds([smallCrd('example.com', 'Widget', ['v1'])]);
      await plane.apply(['ours', 'theirs'].map(namespace));
      server = await serve(['--kubeconfig', plane.kubeconfig]);
    });
    afterAll(async () => {
      await server?.stop();
      await plane?.stop();
    });

    it('a merge leaves the objects that kubectl apply leaves, over edits, scaling and other managers', async () => {
      const comparable = async (object: KubeObject) => {
        const stored = await plane.get(refOf(object));
        const last = JSON.parse(stored.metadata.annotations[LAST_APPLIED_ANNOTATION]);
        return JSON.parse(
          JSON.stringify([authoredPart(stored), last]).replaceAll(/"namespace":"\w+"/g, '"namespace":""'),
        );
      };
      const rounds = fc.sample(fc.array(edits, { minLength: 4, maxLength: 4 }), { seed: 18, numRuns: runs(4) });
      for (const round of rounds) {
        const [ours = [], theirs = []] = ['ours', 'theirs'].map((where) =>
          round.flatMap((edit, index) => objectsFor(`app-${index}`, where, edit)),
        );
        await run('kubectl', 'apply', '-f', fileOf(...theirs));
        await applied({ manifests: textOf(...ours), merge: true }, { forceConflicts: true });
        expect(await Promise.all(ours.map(comparable))).toEqual(await Promise.all(theirs.map(comparable)));
        for (const [index, { meddling }] of round.entries()) {
          for (const where of meddling ? ['ours', 'theirs'] : []) {
            const path = `/apis/apps/v1/namespaces/${where}/deployments/app-${index}?fieldManager=operator`;
            const patch = { body: MEDDLING[`${meddling}`], contentType: 'application/strategic-merge-patch+json' };
            expect((await plane.request('PATCH', path, patch)).status).toBe(200);
          }
        }
      }
    });

    const job = (name: string) => ({
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { name, namespace: 'default' },
      spec: { template: { spec: { restartPolicy: 'Never', containers: [{ name: 'a', image: 'a' }] } } },
    });

    it('a file that kubectl applied is unchanged when merged, and a replacement says what it drops', async () => {
      const claim = {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'data' },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      };
      const objects = [claim, job('once'), deployment('scaled')];
      const file = fileOf(...objects);
      await run('kubectl', 'apply', '-f', file);
      const bound = {
        metadata: { annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } },
        spec: { volumeName: 'pv' },
      };
      await plane.patch(refOf(claim), bound, { manager: 'kube-controller-manager' });
      await run('kubectl', 'scale', 'deployment/scaled', '--replicas=5');
      const tracking = { metadata: { annotations: { 'argocd.argoproj.io/tracking-id': 'shop:x' } } };
      await plane.patch(refOf(deployment('scaled')), tracking, { manager: 'argocd-controller' });

      const unchanged = { action: 'NONE', verdict: 'ACCEPTED', conflicts: [] };
      const { stdout } = signalbox(['plan', '-f', file, '--merge', '--kubeconfig', plane.kubeconfig, '-o', 'json']);
      expect(JSON.parse(stdout).changes).toMatchObject([unchanged, unchanged, unchanged]);
      const manifests = textOf(...objects);
      expect((await server.rest('plan', { manifests })).changes).toMatchObject([
        unchanged,
        unchanged,
        { action: 'UPDATE' },
      ]);
      expect(await warningsOf({ manifests })).toMatch(/drops or resets .*tracking-id.* and spec\.replicas,.*--merge/);

      const query =
        'query ($view: ViewInput!, $ref: ObjectRefInput!) { state(view: $view) { object(ref: $ref) { yaml } } }';
      const view = { files: [{ name: 'dropped.yaml', text: manifests, merge: true }] };
      const { data } = await server.graphql(query, { view, ref: refOf(deployment('scaled')) });
      expect(data.state.object.yaml).toContain('replicas: 5');
    });

    it('undoing a merge restores what was last applied, so that the file does the same again', async () => {
      await run('kubectl', 'apply', '-f', fileOf(deployment('twice', {}, { minReadySeconds: 5 })));
      const undo = await applied({ manifests: textOf(deployment('twice')), merge: true });
      await applied({ undo });
      expect((await plane.get(refOf(deployment('twice')))).spec.minReadySeconds).toBe(5);
      await run('kubectl', 'apply', '-f', fileOf(deployment('twice')));
      expect((await plane.get(refOf(deployment('twice')))).spec.minReadySeconds).toBeUndefined();
    });

    it('helm upgrade fails after an edit, as the plan warns, and succeeds after its undo or that of a deletion', async () => {
      const chart = tempFolder({
        'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
        'templates/web.yaml': '',
      });
      function upgrade(app: string) {
        writeFileSync(join(chart, 'templates/web.yaml'), textOf(service('charted', 'default', { selector: { app } })));
        return run('helm', 'upgrade', '--install', 'shop', chart);
      }
      await upgrade('one');
      const edited = service('charted', 'default', { selector: { app: 'edited' } });
      const view = { manifests: textOf(edited), merge: true };
      expect(await warningsOf(view)).toContain('the next upgrade will fail with a conflict');
      const undo = await applied(view, { forceConflicts: true });
      await expect(upgrade('two')).rejects.toThrow('conflict with "signalbox"');
      await applied({ undo });
      await upgrade('three');
      expect(await warningsOf({ deletions: [refOf(edited)] })).toContain('may be created again');
      await applied({ undo: await applied({ deletions: [refOf(edited)] }) });
      await upgrade('four');
      expect((await plane.get(refOf(edited))).spec.selector).toEqual({ app: 'four' });
    });

    it("a plan has the server's warnings, and refuses only the Secret that is not base64", async () => {
      await plane.apply(
        '{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}',
      );
      const manifests = textOf({ ...deployment('root'), metadata: { name: 'root', namespace: 'strict' } });
      expect(await warningsOf({ manifests })).toMatch(/strict\/root: would violate PodSecurity "restricted:latest"/);

      const secret = (name: string, key: string) => ({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name },
        data: { key },
      });
      await plane.apply([secret('old', 'YQ==')]);
      for (const merge of [false, true]) {
        const draft = textOf(secret('old', 'not base64!'), secret('new', 'not base64!'), service('fine'));
        const { changes } = await server.rest('plan', { manifests: draft, merge });
        expect(changes).toMatchObject(['REJECTED', 'REJECTED', 'ACCEPTED'].map((verdict) => ({ verdict })));
      }
    });

    it('undo waits for a deletion to end, and stays possible', async () => {
      const held = service('held', 'default', { type: 'LoadBalancer' });
      await plane.apply([held]);
      await plane.patch(refOf(held), { metadata: { finalizers: ['service.kubernetes.io/load-balancer-cleanup'] } });
      const undo = await applied({ deletions: [refOf(held)] });
      const refusal = { code: 'STALE_PLAN', detail: expect.stringMatching(/load-balancer-cleanup.*once it is gone/) };
      expect(await server.rest('apply', { undo, planId: 'any' })).toMatchObject(refusal);
      expect(await warningsOf({ manifests: textOf(held), merge: true })).toMatch(/does not keep.*being deleted/);
      await plane.patch(refOf(held), { metadata: { finalizers: null } });
      await applied({ undo });
      expect((await plane.get(refOf(held))).metadata.deletionTimestamp).toBeUndefined();
    });

    it('undo brings back a Pod that was debugged', async () => {
      const containers = [{ name: 'a', image: 'a' }];
      const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'debugged' }, spec: { containers } };
      await plane.apply([pod]);
      const spec = { ephemeralContainers: [{ name: 'shell', image: 'shell' }] };
      await plane.patch(refOf(pod), { spec }, { subresource: 'ephemeralcontainers' });
      await applied({ undo: await applied({ deletions: [refOf(pod)] }) });
      expect((await plane.get(refOf(pod))).spec).toMatchObject({ containers });
    });

    it('undo brings back a Job, and a Deployment with a repeated variable', async () => {
      const env = ['1', '2'].map((value) => ({ name: 'A', value }));
      const objects = [job('again'), deployment('repeats', { containers: [{ name: 'a', image: 'a', env }] })];
      await run('kubectl', 'create', '-f', fileOf(...objects));
      await applied({ undo: await applied({ deletions: objects.map(refOf) }) });
      const [again, repeats] = await Promise.all(objects.map((object) => plane.get(refOf(object))));
      expect(Object.values(again.spec.selector.matchLabels)).toEqual([again.metadata.uid]);
      expect(repeats.spec.template.spec.containers[0].env).toEqual(env);
    });
  },
);
