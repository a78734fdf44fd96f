import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { withValueAt } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import { previewOf } from '../../server/changes/preview.ts';
import { netIstioChecks } from '../../server/features/designs/checks.ts';
import { openDesign } from '../../server/features/designs/open.ts';
import type { TargetName } from '../../server/features/designs/schema.ts';
import { compiled, design, HOST, SHOP, to } from '../../server/features/designs/testing.ts';
import { domainBinding, trafficChange } from '../../server/features/knative/serving/services.ts';
import { configMap, knativeService, stateWith } from '../../server/features/knative/testing.ts';
import { runChecks } from '../../server/model/checks.ts';
import { CONTROL_PLANE, type ControlPlane, startControlPlane } from '../support/control-plane.ts';
import { hasRealCrds } from '../support/crds.ts';
import { lacks, skipSuite } from '../support/programs.ts';

const SUITE = 'generated objects against the real CRDs';
const header = (name: string) => ({ header: name, exact: '1' });
const canary = { any: [{ all: [header('x-staff'), header('x-office')] }, { not: header('x-stable') }] };
const shares = [
  { revision: 'search-1', percent: 90 },
  { service: 'a', percent: 10 },
  { service: 'b', percent: 0 },
];
const changes = { set: { 'x-a': '1' }, add: { 'x-b': '2' }, remove: ['x-c'] };
const common = [
  {
    path: { exact: '/old' },
    redirect: { scheme: 'https', host: 'example.org', port: 8443, path: '/new', status: 308 },
  },
  { path: { prefix: '/docs' }, redirect: { prefix: '/manual' } },
  {
    path: { prefix: '/api' },
    when: { any: [{ method: 'PUT' }, { query: 'v', regex: '2.*' }] },
    rewrite: { prefix: '/v2', host: 'api.internal' },
    ...to('a'),
  },
  {
    path: { prefix: '/page' },
    rewrite: { path: '/index.html' },
    timeout: '1.5s',
    headers: { request: changes, response: changes },
    ...to('b'),
  },
  { when: canary, to: shares },
  to('c'),
];

/** Every feature of each target. */
const DESIGNS: Record<TargetName, KubeObject> = {
  knative: design(
    'knative',
    [
      { path: { prefix: '/search' }, when: canary, to: [{ knativeService: 'search', tag: 'next' }] },
      {
        hosts: [HOST],
        path: { prefix: '/a' },
        rewrite: { host: 'a.internal' },
        headers: { request: { set: { 'x-a': '1' } } },
        ...to('a'),
      },
      { to: shares },
    ],
    { hosts: [HOST, 'www.example.com'], tls: { secretName: 'cert', redirect: true } },
  ),
  istio: design(
    'istio',
    [
      {
        name: 'search',
        path: { regex: '/s/.*' },
        to: [
          { knativeService: 'search', weight: 1 },
          { service: 'a', subset: 'v1', weight: 2 },
        ],
      },
      {
        when: { all: [{ header: 'x', present: true }, { not: { any: [header('y'), { header: 'y', prefix: '2' }] } }] },
        to: [{ host: 'example.org', port: 443 }],
      },
      ...common,
    ],
    { hosts: [HOST, '*.example.org'] },
  ),
  'gateway-api': design('gateway-api', common, { hosts: [HOST, '*.example.org'] }),
  ingress: design(
    'ingress',
    [
      { path: { exact: '/a' }, to: [{ service: 'a', port: 'http' }] },
      { hosts: [HOST], ...to('b') },
    ],
    {
      hosts: [HOST, '*.example.org', '*'],
      tls: { secretName: 'cert' },
    },
  ),
};

describe.skipIf(lacks(SUITE, ...CONTROL_PLANE) || (!hasRealCrds && skipSuite(SUITE, 'the CRDs are not here')))(
  SUITE,
  () => {
    let plane: ControlPlane;

    beforeAll(async () => {
      plane = await startControlPlane({ crds: ['knative-serving', 'istio', 'gateway-api'] });
      const defaultClass = { 'ingressclass.kubernetes.io/is-default-class': 'true' };
      await plane.apply([
        ...['shop', 'istio-system'].map((name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })),
        {
          apiVersion: 'networking.k8s.io/v1',
          kind: 'IngressClass',
          metadata: { name: 'usual', annotations: defaultClass },
          spec: { controller: 'example.com/usual' },
        },
      ]);
    });
    afterAll(() => plane?.stop());

    /** An owner reference needs the owner's uid, which an object that is only predicted has yet to get. */
    const tryAll = (objects: readonly KubeObject[]) =>
      plane.apply(
        objects.map((object) => withValueAt(object, ['metadata', 'ownerReferences'], undefined)),
        { dryRun: true },
      );
    const generatedFrom = (objects: readonly KubeObject[]) => {
      const draft = { objects, deletions: [] };
      return previewOf(stateWith(SHOP, draft), draft).objects;
    };

    it.each(Object.entries(DESIGNS))('a design on %s is stored, and reopens as written', async (_, routeDesign) => {
      const object = compiled(routeDesign);
      await plane.apply([object]);
      const stored = await plane.get({ ...object, ...object.metadata });
      expect(openDesign(SHOP, stored)).toMatchObject({ source: 'AS_WRITTEN', design: routeDesign });
    });

    it('the predicted chain is accepted, with its own Gateway', async () => {
      const service = trafficChange(knativeService('search'), [
        { percent: 80 },
        { revisionName: 'search-1', tag: 'old', percent: 20 },
      ]);
      const binding = domainBinding(SHOP, knativeService('search'), 'find.example.com', 'cert');
      const config = [
        configMap('config-domain', { 'example.com': '' }),
        configMap('config-features', { 'tag-header-based-routing': 'enabled' }),
      ];
      const objects = generatedFrom([DESIGNS.knative, ...service.objects, ...binding.objects, ...config]);
      expect(
        objects
          .map(({ kind }) => kind)
          .sort()
          .join(' '),
      ).toMatch(/^(Gateway ){2}(Ingress ){3}(VirtualService ?){4}$/);
      await tryAll([...objects, ...service.objects, ...binding.objects]);
    });

    it('the EnvoyFilter that answers the probe is accepted', async () => {
      const state = stateWith(SHOP, { objects: [design('knative', [{ path: { prefix: '/a' }, ...to('a') }])] });
      const filters = runChecks([netIstioChecks], state)[0]?.fixes[1]?.objects ?? [];
      expect(filters).toMatchObject([{ kind: 'EnvoyFilter' }]);
      await tryAll(filters);
    });

    it('an unknown field would have been refused', async () => {
      await expect(tryAll([withValueAt(compiled(DESIGNS.istio), ['spec', 'http', 0, 'rewrit'], {})])).rejects.toThrow(
        'rewrit',
      );
    });
  },
);
