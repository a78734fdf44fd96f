import { describe, expect, it } from 'vitest';
import { valueAt, withValueAt } from '../../common/field.ts';
import { type KubeObject, refOf } from '../../common/object.ts';
import { expandDesigns } from '../features/designs/expand.ts';
import { compiled, design, handWritten, SHOP, to } from '../features/designs/testing.ts';
import { staleBecause } from '../features/knative/controllers.ts';
import { readIngressSpec } from '../features/knative/ingress.ts';
import { domainClaim } from '../features/knative/serving/domain-mapping.ts';
import {
  configMap,
  domainMapping,
  inShop,
  knativeService,
  revision,
  runningService,
  stateWith,
} from '../features/knative/testing.ts';
import { Kind } from '../model/kube/kinds.ts';
import { isGenerated } from '../model/provenance.ts';
import { Snapshot } from '../model/snapshot/snapshot.ts';
import { previewOf } from './preview.ts';

const CHAIN = [Kind.KnativeRoute, Kind.KnativeIngress, Kind.VirtualService];
const PUBLIC = configMap('config-domain', { 'example.com': '' });
const STORED = [PUBLIC, ...runningService('web')];
const canary = knativeService('web', [
  { revisionName: 'web-1', percent: 90 },
  { percent: 10, tag: 'next' },
]);

const chainOf = (state: Snapshot) => CHAIN.flatMap((kind) => state.list(kind));
const ingressOf = (state: Snapshot, name = 'web') => state.get(Kind.KnativeIngress, 'shop', name) as KubeObject;
const summaryOf = (ingress: KubeObject) =>
  readIngressSpec(ingress).rules.map(({ hosts, paths }) => {
    const shares = paths.map(({ splits }) =>
      splits.map((one) => `${one.percent} ${one.serviceName}:${one.servicePort}`).join(', '),
    );
    return `${hosts.at(-1)}: ${shares.join(' | ')}`;
  });

/** A cluster whose controllers have run: copies carry no provenance. */
const LIVE = Snapshot.of([...STORED, ...chainOf(stateWith(STORED)).map((object) => ({ ...object }))]);

describe('what Knative would generate', () => {
  it('gives the Service and each tag a local and a public host', () => {
    expect(summaryOf(ingressOf(stateWith(STORED, { objects: [canary] })))).toEqual([
      'web.shop.svc.cluster.local: 90 web-1:80, 10 web-2:80',
      'web.shop.example.com: 90 web-1:80, 10 web-2:80',
      'next-web.shop.svc.cluster.local: 100 web-2:80',
      'next-web.shop.example.com: 100 web-2:80',
    ]);
  });

  it('follows tag-header routing, templates and h2c', () => {
    const objects = [
      canary,
      revision('web', 'web-2', { spec: { containers: [{ ports: [{ name: 'h2c' }] }] } }),
      configMap('config-features', { 'tag-header-based-routing': 'Enabled' }),
      configMap('config-network', { 'domain-template': '{{.Name}}.{{.Domain}}' }),
    ];
    expect(summaryOf(ingressOf(stateWith(STORED, { objects })))[1]).toBe(
      'web.example.com: 100 web-2:81 | 90 web-1:80, 10 web-2:81',
    );
  });

  it('takes a Revision that a Service has yet to make to become ready', () => {
    const renamed = withValueAt(
      knativeService('web', [{ revisionName: 'web-blue', percent: 100 }]),
      ['spec', 'template'],
      { metadata: { name: 'web-blue' } },
    );
    const state = stateWith(STORED, { objects: [knativeService('new'), renamed] });
    expect(summaryOf(ingressOf(state, 'new'))[0]).toContain('100 new-00001:80');
    expect(summaryOf(ingressOf(state))[0]).toContain('100 web-blue:80');
  });

  it('serves a mapped domain only with its claim', () => {
    const mapping = domainMapping('www.example.com', 'web');
    expect(ingressOf(stateWith([...STORED, mapping]), 'www.example.com')).toBeUndefined();
    const state = stateWith([...STORED, mapping, domainClaim('www.example.com', 'shop')]);
    expect(summaryOf(ingressOf(state, 'www.example.com'))).toEqual(['www.example.com: 100 web:80']);
  });

  it("reads the configuration of the namespace where Knative's controller runs", () => {
    const labels = { 'app.kubernetes.io/name': 'knative-serving' };
    const controller = inShop('apps/v1', 'Deployment', 'controller', {}, { namespace: 'platform', labels });
    const state = stateWith([...STORED, controller, configMap('config-domain', { 'example.org': '' }, 'platform')]);
    expect(summaryOf(ingressOf(state))[1]).toContain('web.shop.example.org');
  });

  it('makes the very same objects after a change that it does not depend on', () => {
    const base = Snapshot.of(STORED);
    const later = chainOf(stateWith(base.edit([inShop('v1', 'Pod', 'web-abc')])));
    expect(chainOf(stateWith(base)).map((object, index) => object === later[index])).toEqual([true, true, true, true]);
  });
});

describe('live generated objects', () => {
  it('are the truth while the draft leaves their inputs alone', () => {
    const drifted = withValueAt(ingressOf(LIVE), ['spec', 'httpOption'], undefined);
    const newImage = withValueAt(knativeService('web'), ['spec', 'template', 'spec'], {
      containers: [{ image: 'web:3' }],
    });
    const state = stateWith(LIVE.edit([drifted]), { objects: [newImage] });
    expect(ingressOf(state)).toBe(drifted);
    expect(chainOf(state).filter(isGenerated)).toEqual([]);
  });

  it.each([
    ['owner', canary, 4],
    ['configuration', configMap('config-domain', { 'example.org': '' }), 3],
  ])('give way, each once, when the draft changes their %s', (_, object, predicted) => {
    const chain = chainOf(stateWith(LIVE, { objects: [object] }));
    expect([chain.length, chain.filter(isGenerated).length]).toEqual([4, predicted]);
  });

  it('stay where the controller would be stuck', () => {
    const broken = knativeService('web', [{ revisionName: 'web-9', percent: 100 }]);
    expect(ingressOf(stateWith(LIVE, { objects: [broken] }))).toBe(ingressOf(LIVE));
  });

  it('are marked as stale where the result of a change cannot be predicted', () => {
    const blind = LIVE.edit([], [refOf(PUBLIC)]).withCoverage((kind) =>
      kind === Kind.ConfigMap ? 'FORBIDDEN' : 'READ',
    );
    expect(staleBecause(stateWith(blind), ingressOf(LIVE))).toBeUndefined();
    expect(staleBecause(stateWith(blind, { objects: [canary] }), ingressOf(LIVE))).toContain('cannot be read');
  });

  it('keep the certificates that Knative had issued', () => {
    const tls = [{ hosts: ['web.shop.example.com'], secretName: 'issued', secretNamespace: 'shop' }];
    const base = LIVE.edit([
      withValueAt(ingressOf(LIVE), ['spec', 'tls'], tls),
      configMap('config-network', { 'external-domain-tls': 'Enabled' }),
    ]);
    const ingress = ingressOf(stateWith(base, { objects: [canary] }));
    expect([isGenerated(ingress), valueAt(ingress, ['spec', 'tls'])]).toEqual([true, tls]);
  });

  it('go with a deleted owner, as do its Revisions', () => {
    const state = stateWith(LIVE, { deletions: [refOf(canary)] });
    expect([...chainOf(state), ...state.list(Kind.KnativeRevision)]).toEqual([]);
  });
});

describe('designs in a draft', () => {
  const onKnative = design('knative', [to('a')]);
  const applied = SHOP.edit([{ ...compiled(onKnative) }]);
  const writes = (base: Snapshot, objects: KubeObject[], deletions: KubeObject[] = []) => {
    const draft = expandDesigns(base, { objects, deletions: deletions.map(refOf) });
    return [
      ...draft.objects.map(({ kind }) => `write ${kind}`),
      ...draft.deletions.map(({ kind }) => `delete ${kind}`),
    ];
  };

  it('give way to their objects, and take those of an earlier target with them', () => {
    expect(writes(applied, [onKnative])).toEqual(['write Ingress']);
    expect(writes(applied, [design('istio', [to('a')])])).toEqual(['write VirtualService', 'delete Ingress']);
    expect(writes(applied, [], [onKnative])).toEqual(['delete Ingress']);
  });

  it('never delete an object that was written by hand', () => {
    const base = SHOP.edit([handWritten(compiled(onKnative))]);
    expect(writes(base, [design('istio', [to('a')])])).toEqual(['write VirtualService']);
  });

  it('are themselves written where they are stored as files, or do not compile', () => {
    expect(writes(SHOP.edit([onKnative]), [design('istio', [to('a')])])).toEqual(['write RouteDesign']);
    expect(writes(applied, [design('istio', [{}])])).toEqual(['write RouteDesign']);
  });

  it('are previewed down the whole chain, changed or not', () => {
    for (const base of [SHOP, applied, SHOP.edit([onKnative])]) {
      const draft = { objects: [onKnative], deletions: [] };
      const { objects } = previewOf(stateWith(base, draft), draft);
      expect(objects.map(({ kind, metadata }) => `${kind} ${metadata.name}`)).toEqual([
        'Ingress site',
        'VirtualService site-ingress',
      ]);
    }
  });

  it('preview nothing but the reason when they do not compile, even over an earlier version', () => {
    const draft = { objects: [design('knative', [{}])], deletions: [] };
    expect(previewOf(stateWith(applied, draft), draft)).toMatchObject({
      objects: [],
      findings: [{ code: 'design/invalid' }],
    });
  });
});
