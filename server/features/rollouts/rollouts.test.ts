import { expect, it } from 'vitest';
import { runChecks } from '../../model/checks.ts';
import { sourcesOf } from '../routes/overview/hosts.ts';
import { ingressPath, object, planned, stateWith, to, virtualService } from '../routes/testing/objects.ts';
import { albIngress, CHECKS, codesOn, ingressRoute, router, traced } from '../routes/testing/proxies.ts';
import { rolloutsFeature } from './feature.ts';
import { describeSteps, readRollout } from './rollouts.ts';

const ISTIO = { istio: { virtualService: { name: 'site' } } };
const STEPS = [{ setWeight: 5 }, { pause: {} }, { setWeight: 50 }, { pause: { duration: 60 } }];
const rollout = (trafficRouting: object = ISTIO, steps: object[] = STEPS) =>
  object('argoproj.io/v1alpha1', 'Rollout', 'web', {
    strategy: { canary: { stableService: 'one', canaryService: 'two', trafficRouting, steps } },
  });
const canary = (analysis: object) =>
  object('flagger.app/v1beta1', 'Canary', 'web', { targetRef: { name: 'web' }, analysis });
const split = (weight: number, name?: string) => ({
  name,
  route: [
    { destination: { host: 'one' }, weight: 100 - weight },
    { destination: { host: 'two.app.svc.cluster.local' }, weight },
  ],
});
const site = virtualService('site', [split(0)]);

it.each([
  [rollout(), '5% (pause until promoted), 50% (pause for 60s), 100% (promotion)'],
  [
    rollout({ ...ISTIO, maxTrafficWeight: 1000 }, [{ analysis: {} }, { setWeight: 5 }]),
    '0% (analysis), 0.5%, 100% (promotion)',
  ],
  [
    canary({ stepWeight: 20, maxWeight: 40, interval: '5m' }),
    '20% (analysis every 5m), 40% (analysis every 5m), 100% (promotion)',
  ],
  [canary({ iterations: 3 }), '0% (analysis every 1m, 3 times), 100% (promotion)'],
])('gives the shares of a $kind', (written, steps) => {
  expect(describeSteps(readRollout(written))).toBe(steps);
});

it('marks the route on its host and in a trace', () => {
  expect(sourcesOf(stateWith(site, rollout()), 'a.test')).toMatchObject([
    { rollout: { controller: 'Argo Rollouts', canary: 'two' } },
  ]);
  expect(traced([site, rollout()]).steps[0].influences).toMatchObject([
    { reason: expect.stringContaining('two gets 5%, 50%, 100% in turn') },
  ]);
});

it('warns of an edit, and of no other change', () => {
  const codesAfter = (drafted: object) =>
    runChecks(CHECKS, planned([site, rollout()], [drafted])[1]).map(({ code }) => code);
  expect(codesAfter(virtualService('site', [split(50)]))).toEqual(['rollout/steered-route-edited']);
  expect(codesAfter({ ...site, metadata: { ...site.metadata, labels: { team: 'a' } } })).toEqual([]);
});

it('tells a plan the steps before and after', () => {
  const [before, after] = planned([site, rollout(ISTIO, [{ setWeight: 5 }])], [rollout(ISTIO, [{ setWeight: 90 }])]);
  const [effect] = rolloutsFeature.effects;
  expect(effect.describe(effect.compare({ before, after }))).toEqual([
    'Rollout app/web gives a new version, at two: 5%, 100% (promotion) → 90%, 100% (promotion)',
  ]);
});

it('misses nothing that the controller has yet to write', () => {
  const path = {
    path: '/',
    pathType: 'Prefix',
    backend: { service: { name: 'one', port: { name: 'use-annotation' } } },
  };
  const onAlb = [albIngress('site', [path]), rollout({ alb: { ingress: 'site', servicePort: 80 } })];
  expect([codesOn(...onAlb), traced(onAlb).summary]).toEqual([[], 'one']);
  const toFlagger = ingressRoute('site', [{ ...router('', ''), services: [{ name: 'web', kind: 'TraefikService' }] }]);
  expect([codesOn(toFlagger, canary({})), codesOn(toFlagger)]).toEqual([[], ['traefik/reference-not-found']]);
});

it.each([
  [['primary'], [split(0, 'primary'), to('one')], []],
  [['primary'], [split(0, 'main')], ['It has no HTTP rule named primary.']],
  [['primary'], [{ ...to('one'), name: 'primary' }], ['Its rule primary has no destination for the Service two.']],
  [undefined, [split(0), split(0)], ['It has several HTTP rules, and `routes` names none of them.']],
  [undefined, [{ ...to('two'), name: 'by-header' }, split(0)], []],
])('checks the rules %j that it is to steer, case %#', (routes, rules, reasons) => {
  const routing = { managedRoutes: [{ name: 'by-header' }], istio: { virtualServices: [{ name: 'site', routes }] } };
  const found = runChecks(rolloutsFeature.checks, stateWith(virtualService('site', rules), rollout(routing)));
  expect(found.map(({ message }) => message)).toEqual(reasons.map((it) => expect.stringContaining(it)));
});

it('leaves an Ingress that is only copied to its owner, while it leads to the stable Service', () => {
  const onNginx = rollout({ nginx: { stableIngress: 'site' } });
  const to = (name: string, annotations = {}) =>
    object('networking.k8s.io/v1', 'Ingress', 'site', { rules: [{ http: { paths: [ingressPath('/', name)] } }] }, 1, {
      annotations,
    });
  const codesAfter = (drafted: object) =>
    runChecks(rolloutsFeature.checks, planned([to('one'), onNginx], [drafted])[1]).map(({ code }) => code);
  expect(codesAfter(to('one', { 'nginx.ingress.kubernetes.io/proxy-body-size': '8m' }))).toEqual([]);
  expect(codesAfter(to('two'))).toEqual(['rollout/steered-route-edited']);
});

it.each([
  [{ canary: { stableService: 'one', canaryService: 'gone' } }, 'canaryService'],
  [{ blueGreen: { activeService: 'gone', previewService: 'two' } }, 'activeService'],
])('misses a Service of %j', (strategy, field) => {
  const found = runChecks(
    rolloutsFeature.checks,
    stateWith(object('argoproj.io/v1alpha1', 'Rollout', 'web', { strategy })),
  );
  expect(found).toMatchObject([{ code: 'rollout/service-not-found', message: expect.stringContaining(field) }]);
});
