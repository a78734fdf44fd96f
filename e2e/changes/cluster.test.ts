import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { toYaml } from '../../common/yaml/read.ts';
import { ApiClient } from '../../server/stores/cluster/api-client.ts';
import { KubeconfigCredentials } from '../../server/stores/cluster/credentials.ts';
import { recordsInSecrets } from '../../server/stores/cluster/history-secrets.ts';
import { loadContext } from '../../server/stores/cluster/kubeconfig.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { lacks } from '../support/programs.ts';
import { type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';
import { applyView, documents, routeYaml, serviceRef, serviceYaml } from './support.ts';

const namespaceYaml = (name: string) => `apiVersion: v1\nkind: Namespace\nmetadata: {name: ${name}}\n`;

describe.skipIf(lacks('changes on a cluster', ...CONTROL_PLANE))('applying to a cluster', () => {
  let plane: ControlPlane;
  let server: Server;
  const portOf = async (name: string, namespace?: string) =>
    (await plane.get(serviceRef(name, namespace)))?.spec.ports[0].port;
  const portsOf = (...names: string[]) => Promise.all(names.map((name) => portOf(name)));
  const untilSeen = (ref: object, isThere = true) =>
    vi.waitFor(async () => {
      const query = 'query ($ref: ObjectRefInput!) { state { object(ref: $ref) { createdAt } } }';
      expect((await server.graphql(query, { ref })).data.state.object !== null).toBe(isThere);
    }, 30_000);

  beforeAll(async () => {
    plane = await startControlPlane({ crds: ['istio'] });
    server = await serve(['--kubeconfig', plane.kubeconfig]);
  });
  afterAll(async () => {
    await server?.stop();
    await plane?.stop();
  });

  /** Stands before the API server. Passes the real write to `name` on, and holds back its answer for ever. */
  async function stallingAt(name: string) {
    const [cert, key] = ['crt', 'key'].map((ending) =>
      readFileSync(join(plane.folder, 'certs', `apiserver.${ending}`)),
    );
    const proxy = createServer({ cert, key }, (incoming, response) => {
      const { url = '', method, headers } = incoming;
      const isHeld = method !== 'GET' && url.includes(`/services/${name}?`) && !url.includes('dryRun');
      const outgoing = request(plane.url + url, { method, headers, ca: cert }, (answer) => {
        if (isHeld) proxy.emit('stalled');
        else answer.pipe(response.writeHead(answer.statusCode ?? 500, answer.headers));
      });
      incoming.pipe(outgoing.on('error', () => response.destroy()));
      response.on('close', () => outgoing.destroy());
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    onTestFinished(() => proxy.close().closeAllConnections());
    const address = `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const kubeconfig = plane.writeKubeconfig(name, { token: plane.tokenOf('admin') }, { server: address });
    return { kubeconfig, stalled: once(proxy, 'stalled') };
  }

  /** Updates a, creates b and deletes c, and is killed once b is stored. Returns the restarted server. */
  async function crash(a: string, b: string, c: string) {
    await plane.apply(documents(serviceYaml(a), serviceYaml(c)));
    const { kubeconfig, stalled } = await stallingAt(b);
    const doomed = await serve(['--kubeconfig', kubeconfig]);
    const view = { manifests: documents(serviceYaml(a, 81), serviceYaml(b, 81)), deletions: [serviceRef(c)] };
    const answer = applyView(doomed, view).catch(() => 'lost');
    await stalled;
    expect((await doomed.rest('history')).changes[0].state).toBe('APPLYING');
    await doomed.stop('SIGKILL');
    expect(await answer).toBe('lost');

    const restarted = await serve(['--kubeconfig', kubeconfig]);
    onTestFinished(() => restarted.stop());
    const [{ id, state }] = (await restarted.rest('history')).changes;
    const { progress } = await restarted.rest('history/change', { id });
    expect(state).toBe('UNFINISHED');
    expect(progress).toMatchObject(['WRITTEN', 'WRITTEN', 'NOT_WRITTEN'].map((standing) => ({ standing })));
    await vi.waitFor(() => expect(restarted.output()).toContain(`Change ${id} by ${b} is unfinished`), 30_000);
    return { restarted, id };
  }

  it('writes a namespace and a CRD before what needs them', async () => {
    const widget = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w, namespace: fresh}\n';
    const crd = toYaml(smallCrd('example.com', 'Widget', ['v1']));
    const manifests = documents(widget, serviceYaml('web', 80, 'fresh'), crd, namespaceYaml('fresh'));
    const { changes } = await server.rest('plan', { manifests });
    expect(changes).toMatchObject(['UNVERIFIED', 'UNVERIFIED', 'ACCEPTED', 'ACCEPTED'].map((verdict) => ({ verdict })));
    expect(await applyView(server, { manifests })).toHaveProperty('changeId');
    expect(
      await plane.get({ apiVersion: 'example.com/v1', kind: 'Widget', namespace: 'fresh', name: 'w' }),
    ).toBeDefined();
  });

  it('writes nothing if a dry run is refused, or a namespace is missing', async () => {
    for (const bad of [serviceYaml('z', 99_999), serviceYaml('z', 80, 'nowhere')]) {
      expect(await applyView(server, { manifests: documents(serviceYaml('early'), bad) })).toMatchObject({
        code: 'REJECTED',
      });
    }
    expect(await portOf('early')).toBeUndefined();
  });

  it('restores what it wrote when a write is refused midway', async () => {
    const [before] = await plane.apply(serviceYaml('midway-a'));
    // Each passes its dry run, but the two cannot have one address.
    const claiming = (name: string) =>
      serviceYaml(name).replace(/type: .*\n.*/, 'clusterIP: 10.96.0.77\n  selector: {a: b}');
    const manifests = documents(
      serviceYaml('midway-a', 81),
      claiming('midway-b'),
      claiming('midway-c'),
      serviceYaml('midway-d'),
    );
    const problem = await applyView(server, { manifests }, { force: true });

    expect(problem).toMatchObject({ status: 422, detail: expect.stringContaining('already allocated') });
    expect(problem.outcomes).toMatchObject(
      ['RESTORED', 'RESTORED', 'NOT_WRITTEN', 'NOT_WRITTEN'].map((outcome) => ({ outcome })),
    );
    expect((await plane.get(serviceRef('midway-a'))).spec).toEqual(before?.spec);
    expect(await portsOf('midway-b', 'midway-c', 'midway-d')).toEqual([undefined, undefined, undefined]);
    expect((await server.rest('history')).changes[0]).toMatchObject({ id: problem.changeId, state: 'ROLLED_BACK' });
  });

  it('finishes a change after kill -9', async () => {
    const { restarted, id } = await crash('finish-a', 'finish-b', 'finish-c');
    const { changes } = await applyView(restarted, { finish: id });
    expect(changes).toMatchObject([{ action: 'DELETE' }]);
    expect(await portsOf('finish-a', 'finish-b', 'finish-c')).toEqual([81, 81, undefined]);
    expect((await restarted.rest('history/change', { id })).change.state).toBe('FINISHED_LATER');
  });

  it('reverts a change after kill -9', async () => {
    const { restarted, id } = await crash('revert-a', 'revert-b', 'revert-c');
    await applyView(restarted, { undo: id });
    expect(await portsOf('revert-a', 'revert-b', 'revert-c')).toEqual([80, undefined, 80]);
    expect((await restarted.rest('history/change', { id })).change.state).toBe('UNDONE');
  });

  it('lets one of two racing applies win, whatever the order of their drafts', async () => {
    await plane.apply(documents(serviceYaml('race-a'), serviceYaml('race-b')));
    const views = [
      { manifests: documents(serviceYaml('race-a', 81), serviceYaml('race-b', 81)) },
      { manifests: documents(serviceYaml('race-b', 82), serviceYaml('race-a', 82)) },
    ];
    const plans = await Promise.all(views.map((view) => server.rest('plan', view)));
    const answers = await Promise.all(
      views.map((view, n) => server.post('/api/v1/apply', { ...view, planId: plans[n].id })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(await portsOf('race-a', 'race-b')).toEqual(answers[0]?.ok ? [81, 81] : [82, 82]);
  });

  it('undoes to exactly the earlier specs, secrets included, and shows none', async () => {
    const secret = (value: string) =>
      `apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {key: ${value}}\n`;
    const allocated = serviceYaml('undo-b').replace(/type: .*\n.*/, 'type: NodePort');
    const labelled = serviceYaml('undo-a').replace('spec:', '  labels: {tier: front}\nspec:');
    const before = await plane.apply(documents(labelled, allocated, secret('hunter2-old')), { manager: 'kubectl' });
    const manifests = documents(serviceYaml('undo-a', 81), serviceYaml('undo-c'), secret('hunter2-new'));
    const { changeId } = await applyView(
      server,
      { manifests, deletions: [serviceRef('undo-b')] },
      { reason: 'Try it' },
    );

    const shown = [await server.rest('history'), await server.rest('plan', { undo: changeId })];
    expect(shown[0].changes[0]).toMatchObject({ id: changeId, author: 'admin', reason: 'Try it', state: 'APPLIED' });
    expect(JSON.stringify(shown)).not.toMatch(new RegExp(`hunter2|${btoa('hunter')}`));

    expect(await applyView(server, { undo: changeId })).toHaveProperty('changeId');
    for (const { apiVersion, kind, metadata, spec, data } of before) {
      const now = await plane.get({ apiVersion, kind, name: metadata.name });
      expect([now.spec, now.data, now.metadata.labels]).toEqual([spec, data, metadata.labels]);
    }
    expect(await portOf('undo-c')).toBeUndefined();
    expect(await server.rest('plan', { undo: changeId })).toMatchObject({ status: 409 });
  });

  it("is stopped by an error that someone else's change has brought since the plan", async () => {
    await plane.apply(documents(serviceYaml('web'), serviceYaml('target')));
    await untilSeen(serviceRef('target'));
    const manifests = routeYaml('target');
    const plan = await server.rest('plan', { manifests });
    expect(plan.errorsId).toBeUndefined();
    await plane.delete(serviceRef('target'));
    await untilSeen(serviceRef('target'), false);
    expect(await server.rest('apply', { manifests, planId: plan.id })).toMatchObject({ code: 'INTRODUCES_ERRORS' });
  });

  it('follows an object until it is ready, and says what holds it', async () => {
    const ref = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'api' };
    const template = { metadata: { labels: { app: 'api' } }, spec: { containers: [{ name: 'api', image: 'api:1' }] } };
    const spec = { selector: { matchLabels: { app: 'api' } }, template };
    const input = toYaml({ apiVersion: ref.apiVersion, kind: ref.kind, metadata: { name: 'api' }, spec });
    const run = signalbox(['apply', '-f', '-', '--wait', '1', '--kubeconfig', plane.kubeconfig], {
      input,
      cwd: tempFolder(),
    });
    expect([run.status, run.stdout]).toEqual([1, expect.stringContaining('Deployment default/api is not ready yet')]);

    const [{ id }] = (await server.rest('history')).changes;
    const progress = async () => (await server.rest('history/change', { id })).progress;
    const stuck = { type: 'Progressing', status: 'False', reason: 'ProgressDeadlineExceeded' };
    await plane.setStatus(ref, { observedGeneration: 1, conditions: [stuck] });
    expect(await progress()).toMatchObject([{ readiness: 'FAILING', message: expect.stringContaining(stuck.reason) }]);
    await plane.setStatus(ref, {
      conditions: [],
      replicas: 1,
      updatedReplicas: 1,
      readyReplicas: 1,
      availableReplicas: 1,
    });
    expect(await progress()).toMatchObject([{ readiness: 'READY' }]);
  });

  it('counts what a namespace takes along', async () => {
    await plane.apply(documents(namespaceYaml('old'), serviceYaml('api', 80, 'old'), serviceYaml('web')));
    await plane.apply(routeYaml('api.old.svc.cluster.local').replace('name: shop', 'name: to-old'));
    await untilSeen({
      apiVersion: 'networking.istio.io/v1',
      kind: 'VirtualService',
      namespace: 'default',
      name: 'to-old',
    });
    await untilSeen(serviceRef('api', 'old'));
    const plan = await server.rest('plan', { deletions: [{ apiVersion: 'v1', kind: 'Namespace', name: 'old' }] });
    expect(plan.warnings).toMatchObject([{ code: 'CASCADE' }]);
    expect(plan.findings.introduced).toMatchObject([{ object: { name: 'to-old' } }]);
  });

  it('keeps records in Secrets', async () => {
    const source = { kubeconfig: plane.kubeconfig };
    const store = recordsInSecrets(
      new ApiClient(new KubeconfigCredentials(source, await loadContext(source, undefined))),
      'default',
    );
    await store.put({ id: 'a', text: 'first' });
    await store.put({ id: 'a', text: 'zweite ü' });
    await store.put({ id: 'b', text: 'other' });
    await store.remove('b');
    expect(await store.list()).toEqual([{ id: 'a', text: 'zweite ü' }]);
    expect(await Promise.all(['a', 'b', '../a'].map(store.get))).toEqual([
      { id: 'a', text: 'zweite ü' },
      undefined,
      undefined,
    ]);
  });
});
