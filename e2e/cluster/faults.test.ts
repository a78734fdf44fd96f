import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { type KubeObject, refOf } from '../../common/object.ts';
import { applyPlan } from '../../server/changes/apply.ts';
import { makePlan } from '../../server/changes/plan.ts';
import { stateOf } from '../../server/changes/state.ts';
import { verdictOf } from '../../server/changes/verdict.ts';
import { Kind } from '../../server/model/kube/kinds.ts';
import { openCluster } from '../../server/stores/cluster/cluster-store.ts';
import type { WritableStore } from '../../server/stores/store.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { grant, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { connect, eventually, proxyTo } from './connect.ts';

const NO_FORCE = { forceConflicts: false };
const READER = ['get', 'list', 'watch'];

describe.skipIf(lacks('cluster faults', ...CONTROL_PLANE))('the cluster store under faults', () => {
  let plane: ControlPlane;
  beforeAll(async () => {
    plane = await startControlPlane({ etcdFlags: ['--quota-backend-bytes=12000000'] });
  });
  afterAll(() => plane?.stop());

  async function expectRecovery(store: WritableStore) {
    const revisions = (objects: readonly KubeObject[]) =>
      objects.map(({ metadata }) => `${metadata.name} ${metadata.resourceVersion}`);
    const { body } = await plane.request('GET', '/api/v1/services');
    await eventually(() => {
      expect(store.status()).toMatchObject({ phase: 'LIVE' });
      expect(revisions(store.snapshot().list(Kind.Service))).toEqual(revisions(body.items));
    });
  }

  async function expectStale(store: WritableStore, message: RegExp) {
    await eventually(() => {
      expect(store.status()).toMatchObject({ phase: 'STALE', message: expect.stringMatching(message) });
      expect(store.snapshot().coverage(Kind.Service, 'default')).toBe('STALE');
    });
    expect(Date.parse(`${store.status().staleSince}`)).toBeLessThanOrEqual(Date.now());
    expect(store.snapshot().get(Kind.Service, 'default', 'kubernetes')).toBeDefined();
  }

  const viewOf = (store: WritableStore, object: KubeObject) =>
    stateOf(store.snapshot(), { objects: [object], deletions: [] });
  const planOf = (store: WritableStore, object: KubeObject) => makePlan(store, viewOf(store, object));

  /** One addition, one change and one deletion. */
  async function churn(prefix: string) {
    await plane.apply([service(`${prefix}-new`), service(`${prefix}-changed`, 'default', { selector: { a: 'b' } })]);
    await plane.delete(refOf(service(`${prefix}-deleted`)));
  }
  const prepare = (prefix: string) => plane.apply([service(`${prefix}-changed`), service(`${prefix}-deleted`)]);

  it('a server that restarts, or is down at the start', async () => {
    await prepare('restart');
    const store = await connect(plane.kubeconfig);
    const untouched = store.snapshot().get(Kind.Namespace, undefined, 'default');
    await plane.apiServer.stop();
    await expectStale(store, /cannot be reached/);
    const write = store.writer.write({ action: 'CREATE', object: service('lost') }, NO_FORCE);
    await expect(write).rejects.toMatchObject({ code: 'UNAVAILABLE' });

    const late = await openCluster({ kubeconfig: plane.kubeconfig, timing: { maxBackoff: 500 } });
    onTestFinished(() => late.close());
    await expect(late.synced()).rejects.toThrow(/refuses connections/);
    expect(late.snapshot().lacks(Kind.Service, 'default', 'kubernetes')).toBe(false);

    await plane.startApiServer();
    await churn('restart');
    await expectRecovery(store);
    await expectRecovery(late);
    await late.synced();
    expect(store.snapshot().get(Kind.Namespace, undefined, 'default')).toBe(untouched);
  });

  it('a server that hangs', { timeout: 55_000 }, async () => {
    await prepare('hang');
    const store = await connect(plane.kubeconfig, { timing: { heartbeat: 200, heartbeatTimeout: 3000 } });
    plane.apiServer.signal('SIGSTOP');
    try {
      await expectStale(store, /does not answer/);
      expect((await planOf(store, service('waiting')).catch((error) => error)).message).toMatch(/does not answer/);
    } finally {
      plane.apiServer.signal('SIGCONT');
    }
    await churn('hang');
    await expectRecovery(store);
  });

  it('a server that answers 429', async () => {
    await prepare('busy');
    let isOverloaded = false;
    let nodeLists = 0;
    const refusals: number[] = [];
    // The real server cannot be made to refuse for certain: it always admits one request at a time.
    const kubeconfig = await proxyTo(plane, ({ pathname, searchParams }) => {
      if (pathname === '/api/v1/nodes' && !searchParams.has('watch')) nodeLists += 1;
      if (!isOverloaded || !['/apis', '/api/v1/services'].includes(pathname)) return undefined;
      if (pathname !== '/apis') refusals.push(Date.now());
      return { status: 429, headers: { 'retry-after': '1' } };
    });
    const store = await connect(kubeconfig, { timing: { watch: 1500, heartbeat: 200 } });
    isOverloaded = true;
    await expectStale(store, /429/);
    expect(Number(refusals[1]) - Number(refusals[0])).toBeGreaterThan(900);
    await churn('busy');
    isOverloaded = false;
    await expectRecovery(store);
    expect(nodeLists).toBe(1);
  });

  it('a watch that has expired', async () => {
    await prepare('expired');
    let isExpired = true;
    let lists = 0;
    const kubeconfig = await proxyTo(plane, ({ pathname, searchParams }) => {
      if (pathname !== '/api/v1/services') return;
      if (!searchParams.has('watch')) lists += 1;
      else if (isExpired) searchParams.set('resourceVersion', '1');
    });
    const store = await connect(kubeconfig);
    await expectStale(store, /410/);
    await churn('expired');
    isExpired = false;
    await expectRecovery(store);
    expect(lists).toBeGreaterThan(1);
  });

  it.each([503, 410])('a first list that is answered %i', async (status) => {
    let refusals = 0;
    const kubeconfig = await proxyTo(plane, ({ pathname, searchParams }) => {
      // A list that expires does so however often it is begun again.
      const isRefused = status === 410 ? searchParams.has('limit') : refusals < 2;
      if (pathname !== '/api/v1/services' || !isRefused) return undefined;
      refusals += 1;
      return { status, headers: {} };
    });
    const store = await connect(kubeconfig);
    expect([refusals > 0, store.status().phase, store.snapshot().coverage(Kind.Service)]).toEqual([
      true,
      'LIVE',
      'READ',
    ]);
  });

  it('a kind that is never listed', async () => {
    let isBroken = true;
    const kubeconfig = await proxyTo(plane, ({ pathname }) =>
      isBroken && pathname.endsWith('/v1/ingresses') ? { status: 503, headers: {} } : undefined,
    );
    const store = await connect(kubeconfig, { timing: { maxBackoff: 100 } });
    const view = viewOf(store, service('unchecked'));
    const plan = await makePlan(store, view);
    expect(verdictOf(plan).concerns).toContain('UNDECIDED');
    const apply = () => applyPlan(store, view, { planId: plan.id, force: true, forceConflicts: true });
    await expect(apply()).rejects.toThrow(/not checked against Ingress/);
    const lease = {
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: { name: 'a', namespace: 'default' },
    };
    expect((await planOf(store, lease)).unreadKinds).toEqual([]);

    isBroken = false;
    await expectRecovery(store);
    await expect(apply()).rejects.toThrow(/not checked against Ingress/);
    expect(await plane.get(refOf(service('unchecked')))).toBeUndefined();
    expect((await planOf(store, service('unchecked'))).unreadKinds).toEqual([]);
  });

  it('a CRD that changes its version, and is then removed', async () => {
    const crd = smallCrd('networking.istio.io', 'Gateway', ['v1alpha3']);
    await plane.installCrds([crd]);
    await plane.apply('{apiVersion: networking.istio.io/v1alpha3, kind: Gateway, metadata: {name: public}}');
    const store = await connect(plane.kubeconfig);
    const versions = () =>
      store
        .snapshot()
        .list(Kind.IstioGateway)
        .map(({ apiVersion }) => apiVersion);
    expect(versions()).toEqual(['networking.istio.io/v1alpha3']);

    await plane.installCrds([smallCrd('networking.istio.io', 'Gateway', ['v1alpha3', 'v1'])]);
    await eventually(() => expect(versions()).toEqual(['networking.istio.io/v1']));

    await plane.delete(refOf(crd));
    await eventually(() => expect(store.snapshot().coverage(Kind.IstioGateway)).toBe('NOT_INSTALLED'));
    expect(versions()).toEqual([]);
    await expectRecovery(store);
  });

  it('a token that is rotated', async () => {
    await prepare('rotated');
    const tokenFile = join(plane.folder, 'token');
    await plane.apply('{apiVersion: v1, kind: ServiceAccount, metadata: {name: reader}}');
    const subject = { kind: 'ServiceAccount', name: 'reader', namespace: 'default' } as const;
    await plane.apply(grant({ name: 'reader', subject, verbs: READER }));
    async function issueToken(name: string) {
      const boundObjectRef = { apiVersion: 'v1', kind: 'Secret', name };
      await plane.apply([{ apiVersion: 'v1', kind: 'Secret', metadata: { name } }]);
      const path = '/api/v1/namespaces/default/serviceaccounts/reader/token';
      const { body } = await plane.request('POST', path, { body: { spec: { boundObjectRef } } });
      writeFileSync(tokenFile, `${body.status.token}\n`);
      return boundObjectRef;
    }
    const first = await issueToken('first');
    const store = await connect(plane.writeKubeconfig('reader', { tokenFile }), { timing: { heartbeat: 300 } });
    await plane.delete(first);
    await expectStale(store, /does not accept these credentials/);
    await churn('rotated');
    await issueToken('second');
    await expectRecovery(store);
  });

  // Last, as etcd stays full.
  it('a server whose disk is full', async () => {
    const store = await connect(plane.kubeconfig);
    const fill = async () => {
      for (let index = 0; index < 100; index += 1) {
        const metadata = { name: `ballast-${index}`, namespace: 'default' };
        const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { ballast: 'x'.repeat(900_000) } };
        await store.writer.write({ action: 'CREATE', object }, NO_FORCE);
      }
    };
    await expect(fill()).rejects.toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringMatching(/space exceeded/),
    });
    await expectRecovery(store);
  });
});
