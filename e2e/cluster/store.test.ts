import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { valueAt, withValueAt } from '../../common/field.ts';
import { authoredPart, type KubeObject, refOf } from '../../common/object.ts';
import { Kind } from '../../server/model/kube/kinds.ts';
import { objectsOf } from '../../server/model/testing.ts';
import { openCluster } from '../../server/stores/cluster/cluster-store.ts';
import { describeStore } from '../../server/stores/testing/store-suite.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { connect, eventually, proxyTo } from './connect.ts';

const NO_FORCE = { forceConflicts: false };
const objectOf = (yaml: string) => objectsOf(yaml)[0] as KubeObject;

describe.skipIf(lacks('cluster store', ...CONTROL_PLANE))('on a real API server', () => {
  let plane: ControlPlane;
  beforeAll(async () => {
    plane = await startControlPlane({ crds: ['frr-k8s'], users: { dana: [], lee: [], kim: [] } });
    await plane.installCrds([smallCrd('networking.istio.io', 'VirtualService', ['v1beta1', 'v1alpha3'])]);
    await plane.apply(['team', 'frr', 'paged', 'knative-serving'].map(namespace));
  });
  afterAll(() => plane?.stop());

  const stored = async (object: KubeObject, manager?: string) =>
    (await plane.apply([object], { manager }))[0] as KubeObject;

  describeStore('a cluster', async () => ({
    store: await openCluster({ kubeconfig: plane.kubeconfig, timing: { batch: 10 } }),
    put: async (object) => void (await plane.apply([object])),
    remove: (ref) => plane.delete(ref),
  }));

  describe('reading', () => {
    it('tells read from not installed and not read', async () => {
      const snapshot = (await connect(plane.kubeconfig)).snapshot();
      const kinds = [Kind.Pod, Kind.HttpRoute, 'PersistentVolumeClaim', Kind.Secret];
      expect(kinds.map((kind) => snapshot.coverage(kind, 'default'))).toEqual([
        'READ',
        'NOT_INSTALLED',
        'NOT_READ',
        'NOT_READ',
      ]);
    });

    it('follows the pages of a list, and a server without aggregated discovery', async () => {
      await plane.apply(['a', 'b', 'c', 'd', 'e'].map((name) => service(name, 'paged')));
      let continued = 0;
      const kubeconfig = await proxyTo(plane, (url, headers) => {
        headers.accept = 'application/json';
        if (url.pathname.endsWith('/services') && url.searchParams.has('limit')) url.searchParams.set('limit', '2');
        if (url.searchParams.has('continue')) continued += 1;
      });
      const snapshot = (await connect(kubeconfig)).snapshot();
      expect(snapshot.list(Kind.Service, 'paged').map(({ metadata }) => metadata.name)).toEqual([...'abcde']);
      expect(snapshot.coverage(Kind.VirtualService)).toBe('READ');
      expect(continued).toBeGreaterThan(1);
    });

    it('reads Secrets only where frr-k8s would', async () => {
      await plane.apply(`
        {apiVersion: v1, kind: Secret, metadata: {name: peer, namespace: frr}, type: kubernetes.io/basic-auth, stringData: {password: a}}
---
        {apiVersion: v1, kind: Secret, metadata: {name: other, namespace: frr}, stringData: {key: b}}
---
        {apiVersion: v1, kind: Secret, metadata: {name: peer}, type: kubernetes.io/basic-auth, stringData: {password: c}}
---
        {apiVersion: frrk8s.metallb.io/v1beta1, kind: FRRConfiguration, metadata: {name: a, namespace: frr}, spec: {}}`);
      const secrets = (await connect(plane.kubeconfig)).snapshot().list(Kind.Secret);
      expect(secrets.map(({ metadata, data }) => [metadata.namespace, metadata.name, data])).toEqual([
        ['frr', 'other', undefined],
        ['frr', 'peer', { password: 'YQ==' }],
      ]);
    });

    it("reads Secrets by their metadata where gateways look for certificates, and keeps Istio's mesh", async () => {
      const places = ['certs', 'edge', 'injected', 'istio-system', 'mesh', 'sidecar'];
      const secret = (namespace: string, name = 'tls') => ({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, namespace, annotations: { copy: 'private' } },
        stringData: { key: 'private' },
      });
      const proxy = (namespace: string, args: string, annotations = '') => `
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: p, namespace: ${namespace}}, spec: {selector: {matchLabels: {a: b}},
          template: {metadata: {labels: {a: b}, annotations: {${annotations}}}, spec: {containers: [{name: istio-proxy, image: auto, args: [${args}]}]}}}}`;
      const crds = ['gateway.networking.k8s.io', 'networking.istio.io'].map((group) =>
        smallCrd(group, 'Gateway', ['v1']),
      );
      await plane.installCrds(crds);
      await plane.apply([...places.map(namespace), ...places.map((place) => secret(place))]);
      await plane.apply(
        grant({
          name: 'kim',
          subject: { kind: 'User', name: 'kim' },
          verbs: ['list', 'watch'],
          resources: ['gateways'],
        }),
      );
      const accepted = new Set<string>();
      const store = await connect(
        await proxyTo(plane, ({ pathname }, { accept }) => {
          if (pathname.endsWith('/secrets') && !pathname.includes('/frr/'))
            accepted.add(`${accept}`.split(';')[1] ?? 'whole');
        }),
      );
      await plane.apply(
        [
          `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: g, namespace: edge},
            spec: {listeners: [{tls: {certificateRefs: [{name: tls, namespace: certs}]}}]}}`,
          '{apiVersion: networking.istio.io/v1, kind: Gateway, metadata: {name: g, namespace: mesh}}',
          '{apiVersion: v1, kind: ConfigMap, metadata: {name: istio, namespace: istio-system}, data: {mesh: "a: b"}}',
          proxy('sidecar', 'proxy, sidecar'),
          proxy('istio-system', 'proxy, router'),
          proxy('injected', '', 'inject.istio.io/templates: gateway'),
        ].join('\n---\n'),
      );
      const coverage = () => places.map((place) => store.snapshot().coverage(Kind.Secret, place));
      await eventually(() => expect(coverage()).toEqual(['READ', 'READ', 'READ', 'READ', 'READ', 'NOT_READ']));
      await plane.apply([secret('certs', 'later')]);
      await plane.delete(refOf(secret('certs')));
      const held = () => store.snapshot().list(Kind.Secret, 'certs');
      await eventually(() => expect(held()).toMatchObject([{ kind: 'Secret', metadata: { name: 'later' } }]));
      expect(JSON.stringify(held())).not.toMatch(/private|data":\{"key/);
      expect([...accepted].sort()).toEqual(['as=PartialObjectMetadata', 'as=PartialObjectMetadataList']);
      expect(store.snapshot().get(Kind.ConfigMap, 'istio-system', 'istio')?.data).toEqual({ mesh: 'a: b' });

      const refused = await connect(plane.kubeconfigOf('kim'));
      expect([refused.status().phase, refused.snapshot().coverage(Kind.Secret, 'certs')]).toEqual([
        'LIVE',
        'FORBIDDEN',
      ]);
    });

    it('picks up a source, a workload kind and an OAM trait whose CRDs arrive later', async () => {
      const store = await connect(plane.kubeconfig);
      const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
      await plane.installCrds([
        smallCrd('example.com', 'TickSource', ['v1'], { labels: { 'duck.knative.dev/source': 'true' } }),
        smallCrd('example.com', 'Fleet', ['v1'], {
          spec: { type: 'object', properties: { selector: anything, template: anything } },
        }),
        smallCrd('example.com', 'Scaler', ['v1']),
        smallCrd('example.com', 'Unrelated', ['v1']),
        smallCrd('core.oam.dev', 'TraitDefinition', ['v1beta1']),
      ]);
      const kinds = ['Fleet', 'Scaler', 'TickSource', 'Unrelated'];
      await plane.apply(kinds.map((kind) => ({ apiVersion: 'example.com/v1', kind, metadata: { name: 'one' } })));
      await plane.apply(`{apiVersion: core.oam.dev/v1beta1, kind: TraitDefinition, metadata: {name: scaler},
        spec: {definitionRef: {name: scalers.example.com}}}`);
      const counts = () => kinds.map((kind) => store.snapshot().list(`${kind}.example.com`).length);
      await eventually(() => expect(counts()).toEqual([1, 1, 1, 0]));
    });

    it('gives a user with one namespace that namespace, and shared configuration, until that is revoked', async () => {
      const subject = { kind: 'User', name: 'dana' } as const;
      const [role, binding] = grant({ name: 'dana', namespace: 'team', subject, verbs: ['get', 'list', 'watch'] });
      const shared = grant({
        name: 'd',
        namespace: 'knative-serving',
        subject,
        verbs: ['list'],
        resources: ['configmaps'],
      });
      await plane.apply([role, binding, ...shared, service('mine', 'team')]);
      const store = await connect(plane.kubeconfigOf('dana'), { namespace: 'team', timing: { watch: 2000 } });
      const coverage = (kind: string, where?: string) => store.snapshot().coverage(kind, where);
      expect(store.snapshot().namespacesWith(Kind.Service)).toEqual(['team']);
      expect(store.status().phase).toBe('LIVE');
      expect([coverage(Kind.Service, 'team'), coverage(Kind.ConfigMap, 'knative-serving')]).toEqual(['READ', 'READ']);
      expect([coverage(Kind.Service, 'default'), coverage(Kind.Node)]).toEqual(['FORBIDDEN', 'FORBIDDEN']);

      const write = { action: 'CREATE', object: service('new', 'team') } as const;
      expect(await store.writer.dryRun(write)).toMatchObject({ outcome: 'UNVERIFIED' });
      await expect(store.writer.write(write, NO_FORCE)).rejects.toMatchObject({ code: 'FORBIDDEN' });
      await expect(store.read(refOf(service('kubernetes')))).rejects.toMatchObject({ code: 'FORBIDDEN' });

      await plane.delete(refOf(binding));
      await eventually(() => expect(coverage(Kind.Service, 'team')).toBe('FORBIDDEN'));
      expect(store.snapshot().list(Kind.Service)).toEqual([]);

      await plane.apply(grant({ name: 'dana', subject, verbs: ['list', 'watch'] }));
      await eventually(() => expect(store.snapshot().namespacesWith(Kind.Service)).toContain('default'));
    });
  });

  describe('credentials', () => {
    it('runs an exec plugin once for all requests, and tells it the version', async () => {
      const runs = join(plane.folder, 'runs');
      writeFileSync(runs, '');
      const script = `const { apiVersion } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
        fs.appendFileSync(process.env.RUNS, apiVersion);
        console.log(JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: process.env.TOKEN } }))`;
      const env = Object.entries({ RUNS: runs, TOKEN: plane.tokenOf('admin') }).map(([name, value]) => ({
        name,
        value,
      }));
      const exec = {
        apiVersion: 'client.authentication.k8s.io/v1',
        command: process.execPath,
        args: ['-e', script],
        env,
      };
      await connect(plane.writeKubeconfig('plugin', { exec }));
      expect(readFileSync(runs, 'utf8')).toBe(exec.apiVersion);
    });

    it.each([
      [{ exec: { command: './absent', installHint: 'Install it.' } }, /absent was not found\. Install it\./],
      [{ exec: { command: process.execPath, args: ['-p', '"a token"'] } }, /did not print an ExecCredential\.$/],
      [{ token: 'wrong' }, /does not accept these credentials/],
    ])('says why %j does not work', async (user, message) => {
      await expect(connect(plane.writeKubeconfig('broken', user))).rejects.toThrow(message);
    });

    it('honours as and as-groups', async () => {
      const subject = { kind: 'Group', name: 'ops' } as const;
      await plane.apply(grant({ name: 'ops', subject, verbs: ['list', 'watch'], resources: ['nodes'] }));
      const user = { token: plane.tokenOf('admin'), as: 'lee', 'as-groups': ['devs', 'ops'] };
      const snapshot = (await connect(plane.writeKubeconfig('as', user))).snapshot();
      expect([snapshot.coverage(Kind.Node), snapshot.coverage(Kind.Pod)]).toEqual(['READ', 'FORBIDDEN']);
    });
  });

  describe('writing', () => {
    it('names the manager and the fields of a conflict, and takes them only on request', async () => {
      const store = await connect(plane.kubeconfig);
      const ports = [80, 81].map((port) => ({ name: `p${port}`, port }));
      const current = await stored(service('managed', 'team', { ports }), 'argocd');
      const object = service('managed', 'team', { ports: ports.slice(0, 1), selector: { app: 'next' } });
      const write = { action: 'UPDATE', object, current } as const;
      const conflicts = [
        { manager: 'argocd', field: '.spec.ports[port=81,protocol="TCP"]' },
        { manager: 'argocd', field: '.spec.selector' },
      ];
      expect(await store.writer.dryRun(write)).toMatchObject({ outcome: 'ACCEPTED', conflicts });
      await expect(store.writer.write(write, NO_FORCE)).rejects.toMatchObject({
        code: 'FIELD_CONFLICT',
        message: expect.stringContaining('.spec.selector (managed by argocd)'),
        details: { conflicts },
      });
      expect(await plane.get(refOf(current))).toEqual(current);
      await store.writer.write(write, { forceConflicts: true });
      expect((await plane.get(refOf(current))).spec).toMatchObject({ ports: [ports[0]], selector: { app: 'next' } });
    });

    it("adds to a controller's object without a conflict, and keeps its finalizers and bookkeeping", async () => {
      const store = await connect(plane.kubeconfig);
      const object = service('shared', 'team');
      const metadata = { finalizers: ['example.com/hold'], annotations: { 'serving.knative.dev/creator': 'someone' } };
      const current = await stored({ ...object, metadata: { ...object.metadata, ...metadata } }, 'controller');
      const labelled = withValueAt(object, ['metadata', 'labels'], { tier: 'web' });
      const result = await store.writer.write({ action: 'UPDATE', object: labelled, current }, NO_FORCE);
      expect(result?.metadata).toMatchObject({ ...metadata, labels: { tier: 'web' } });
    });

    it("is not put off by a controller's status write", async () => {
      const store = await connect(plane.kubeconfig);
      const current = await stored(service('busy', 'team', { type: 'LoadBalancer' }));
      const status = { loadBalancer: { ingress: [{ hostname: 'lb.example.com' }] } };
      await plane.setStatus(refOf(current), status);
      const object = withValueAt(authoredPart(current), ['spec', 'selector'], { app: 'next' });
      expect(await store.writer.write({ action: 'UPDATE', object, current }, NO_FORCE)).toMatchObject({ status });
    });

    it('writes a VirtualService in the version that is served, and never over one that has appeared', async () => {
      const store = await connect(plane.kubeconfig);
      const object = objectOf(
        '{apiVersion: networking.istio.io/v1, kind: VirtualService, metadata: {name: a}, spec: {}}',
      );
      await store.writer.write({ action: 'CREATE', object }, NO_FORCE);
      expect(store.snapshot().find(refOf(object))?.apiVersion).toBe('networking.istio.io/v1beta1');
      await expect(store.writer.write({ action: 'CREATE', object }, NO_FORCE)).rejects.toMatchObject({
        code: 'STALE_PLAN',
      });
    });

    it.each([
      [service('a', 'team', { selecter: {} }), 'REJECTED', /selecter/],
      [service('a', 'team', { ports: [{ port: 99999 }] }), 'REJECTED', /spec\.ports\[0\]\.port/],
      [service('..', 'team'), 'REJECTED', /name or namespace is not valid/],
      [service('a', 'still-to-come'), 'UNVERIFIED', /namespace .* does not exist yet/],
      [objectOf('{apiVersion: apps/v1beta1, kind: Deployment, metadata: {name: a}}'), 'REJECTED', /only in apps\/v1\./],
      [objectOf('{apiVersion: x.io/v1, kind: Thing, metadata: {name: a}}'), 'REJECTED', /Is its CRD installed/],
    ])('says what a dry run makes of object %#', async (object, outcome, reason) => {
      const store = await connect(plane.kubeconfig);
      expect(await store.writer.dryRun({ action: 'CREATE', object })).toMatchObject({
        outcome,
        reason: expect.stringMatching(reason),
      });
    });

    it('refuses an unknown field in an update too, and keeps a secret out of the refusal', async () => {
      const store = await connect(plane.kubeconfig);
      const current = await stored(service('strict', 'team'));
      const misspelt = { action: 'UPDATE', current, object: service('strict', 'team', { selecter: {} }) } as const;
      await expect(store.writer.write(misspelt, NO_FORCE)).rejects.toThrow(/unknown field "spec.selecter"/);

      const object = objectOf('{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: 739218}}');
      const refusal = await store.writer.dryRun({ action: 'CREATE', object });
      expect(valueAt(refusal, ['reason'])).toMatch(/password.*hidden by signalbox/);
      expect(JSON.stringify(refusal)).not.toContain('739218');
    });
  });
});
