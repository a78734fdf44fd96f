import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { refOf } from '../../common/object.ts';
import { gapsOf } from '../../server/changes/effects.ts';
import { makePlan } from '../../server/changes/plan.ts';
import { stateOf } from '../../server/changes/state.ts';
import { verdictOf } from '../../server/changes/verdict.ts';
import { draftOf } from '../../server/model/testing.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { smallCrd } from '../support/crds.ts';
import { grant, namespace, service } from '../support/objects.ts';
import { lacks } from '../support/programs.ts';
import { type Server, serve, signalbox, tempFolder } from '../support/signalbox.ts';
import { installChart, renderChart } from '../team/chart.ts';
import { connect, eventually, proxyTo } from './connect.ts';

const reasonsIn = ({ sourceGaps }: { sourceGaps: { reason: string }[] }) => sourceGaps.map(({ reason }) => reason);
const cli = (...args: string[]) => JSON.parse(signalbox([...args, '-o', 'json']).stdout);

async function served(...args: string[]) {
  const server = await serve(args);
  onTestFinished(async () => void (await server.stop()));
  return server;
}

describe('an answer about files', () => {
  const deployment = (image: string) => `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {
    selector: {matchLabels: {app: web}},
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "${image}"}]}}}}`;
  const broken = 'apiVersion: v1\nkind: Service\nmetadata: {name: [\n';
  const folderWith = (image: string) =>
    tempFolder({ 'web.yaml': deployment(image), 'a.yaml': broken, 'b.yaml': broken });

  it('has no gap when all is read', () => {
    expect(cli('check', tempFolder({ 'web.yaml': deployment('web:1') })).sourceGaps).toEqual([]);
  });

  it('has one gap for each cause, alike in REST, GraphQL and the CLI', async () => {
    const source = ['--dir', folderWith('web:1'), '--partial'];
    const server = await served(...source);
    const reasons = [
      expect.stringContaining('only part of a cluster'),
      expect.stringMatching(/2 files \(.*a\.yaml and/),
    ];
    const { data } = await server.graphql(
      '{ state { sourceGaps { reason } } plan(view: {}) { sourceGaps { reason } } }',
    );
    const answers = [
      await server.rest('check'),
      await server.rest('trace', { request: { url: 'http://a.test/' } }),
      data.state,
      data.plan,
      cli('workloads', 'list', ...source),
    ];
    for (const answer of answers) expect(reasonsIn(answer)).toEqual(reasons);
    expect(signalbox(['check', ...source, '-o', 'yaml']).stdout).toMatch(/^sourceGaps:\n *- cause: NOT_READ/m);

    const { paths, components } = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
    const answerOf = (path: string) =>
      components.schemas[/schemas\/(\w+ResponseBody)/.exec(JSON.stringify(paths[path]))?.[1] ?? ''] ?? {};
    const undocumented = Object.keys(paths).filter((path) => !JSON.stringify(answerOf(path)).includes('"sourceGaps"'));
    expect(undocumented).toEqual(['/healthz', '/readyz']);
  });

  it.each([
    ['trace', 'http://a.test/'],
    ['plan', '-f', '-'],
    ['apply', '-f', '-'],
    ['preview', '-f', '-'],
    ['history'],
    ['bgp', 'status'],
    ['dns'],
    ['events'],
  ])('has them in the JSON of %s', (...command) => {
    const args = [...command, '--dir', folderWith('web:1'), '--partial', '-o', 'json'];
    expect(JSON.parse(signalbox(args, { input: deployment('web:2') }).stdout).sourceGaps).toHaveLength(2);
  });

  it('has the gaps of the old side of a diff too', () => {
    const mended = tempFolder({ 'web.yaml': deployment('web:1') });
    expect(reasonsIn(cli('diff', folderWith('web:1'), mended))).toEqual([expect.stringContaining('could not be read')]);
  });

  it.each(['web:1', 'web:2'])('gives the all-clear for %s beside those gaps', (image) => {
    const { verdict, sourceGaps } = cli('diff', folderWith('web:1'), folderWith(image), '--partial');
    expect(sourceGaps).toHaveLength(2);
    expect(verdict).toMatchObject({ hasEffects: false, concerns: [] });
  });
});

describe.skipIf(lacks('source gaps', 'helm', ...CONTROL_PLANE))('an answer about a cluster', () => {
  let plane: ControlPlane;
  const ROUTE = 'Route.route.openshift.io';
  const objectsIn = async (server: Server, kind: string) =>
    (await server.graphql(`{ state { objects(kind: "${kind}") { items { json yaml manifest isTrimmed } } } }`)).data
      .state.objects.items;

  beforeAll(async () => {
    plane = await startControlPlane({ users: { dana: [] } });
    await plane.installCrds([smallCrd('route.openshift.io', 'Route', ['v1'])]);
    await plane.apply([
      namespace('team'),
      service('web', 'team'),
      ...grant({ name: 'dana', namespace: 'team', subject: { kind: 'User', name: 'dana' }, verbs: ['*'] }),
      {
        apiVersion: 'route.openshift.io/v1',
        kind: 'Route',
        metadata: { name: 'web', namespace: 'team' },
        spec: { host: 'web.test', to: { name: 'web' }, tls: { termination: 'edge', key: 's3cret' } },
      },
    ]);
  });
  afterAll(() => plane?.stop());

  it('has no gap for an administrator, and reads foreign routes without their keys', async () => {
    const server = await served('--kubeconfig', plane.kubeconfig);
    expect((await server.rest('check')).sourceGaps).toEqual([]);
    const routes = await objectsIn(server, ROUTE);
    expect(routes).toMatchObject([{ json: { spec: { host: 'web.test' } }, isTrimmed: true }]);
    expect(JSON.stringify(routes)).not.toContain('s3cret');
  });

  it('has one gap for all that a user may not list', () => {
    expect(reasonsIn(cli('check', '--kubeconfig', plane.kubeconfigOf('dana', 'team')))).toEqual([
      expect.stringMatching(/^These credentials may not list \d\d kinds \(.*Service.* more\) across the cluster\.$/),
    ]);
  });

  it('names the kinds that an older chart does not grant', async () => {
    const chart = await installChart(plane, {});
    const ref = refOf(renderChart().find(({ kind }) => kind === 'ClusterRole'));
    const { rules } = await plane.get(ref);
    const older = rules.filter(({ apiGroups }: { apiGroups: string[] }) => !apiGroups.includes('route.openshift.io'));
    await plane.patch(ref, { rules: older });
    const server = await chart.startReplica();
    onTestFinished(async () => void (await server.stop()));
    const answer = await server.post('/api/v1/check', {}, { authorization: `Bearer ${plane.tokenOf('admin')}` });
    expect(reasonsIn(await answer.json())).toEqual([`Signalbox could not list 1 kind (${ROUTE}).`]);
  });

  it('withholds the all-clear while a watch is lost, although dry runs work', async () => {
    let isBroken = false;
    const kubeconfig = await proxyTo(plane, ({ pathname }) =>
      isBroken && pathname === '/api/v1/services' ? { status: 503, headers: {} } : undefined,
    );
    const store = await connect(kubeconfig, { timing: { watch: 1000 } });
    const draft = draftOf('{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: team}}');
    const plan = () => makePlan(store, stateOf(store.snapshot(), draft));
    expect(verdictOf(await plan()).concerns).toEqual([]);

    isBroken = true;
    await eventually(() => expect(store.status().phase).toBe('STALE'));
    const stale = await plan();
    expect(verdictOf(stale).concerns).toEqual(['UNDECIDED']);
    expect(gapsOf(stale)).toMatchObject([{ reason: expect.stringContaining('1 kind (Service) may be out of date') }]);
  });

  it('says that the connection is lost, also to a user with one namespace, until it is back', async () => {
    const admin = await served('--kubeconfig', plane.kubeconfig);
    const dana = await served('--kubeconfig', plane.kubeconfigOf('dana', 'team'));
    for (const server of [admin, dana]) await server.rest('check');
    await plane.apiServer.stop();
    const lost = expect.stringMatching(/^The connection to the cluster is lost since \d{4}-/);
    await eventually(async () => {
      expect(reasonsIn(await admin.rest('routes/hosts'))).toEqual([lost]);
      expect(reasonsIn(await dana.rest('check'))).toEqual([lost, expect.stringContaining('may not list')]);
    });
    for (const server of [admin, dana]) expect((await server.rest('plan')).verdict.concerns).toEqual(['UNDECIDED']);

    await plane.startApiServer();
    await eventually(async () =>
      expect(await admin.rest('plan')).toMatchObject({ sourceGaps: [], verdict: { concerns: [] } }),
    );
  });
});
