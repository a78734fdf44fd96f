import { describe, expect, it } from 'vitest';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { findingsOfHost } from '../../answers/routes/host-findings.ts';
import { CATALOGUE, findingsOf, foldFindings } from '../../changes/findings.ts';
import { stateOf } from '../../changes/state.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { node, PEER, peering } from '../bgp/testing.ts';
import { advertising, balancer, routeTo, SHOP, to, web } from '../journey/testing.ts';
import { ingressClass, nginxIngress } from '../routes/testing/nginx.ts';
import { BASICS, backend, httpRoute, to as toHost, virtualService } from '../routes/testing/objects.ts';
import { deployment, object, revision, service, set } from '../workloads/testing.ts';
import { picturesOf } from './change.ts';
import { mapOf } from './map.ts';
import { routePicture } from './route.ts';

const next = deployment('next');
const OBJECTS = [...SHOP, next, ...revision(next, 'a', 1), service('next', { app: 'next' })];
const SIGNS = { ADDED: '+', REMOVED: '-', CHANGED: '~' };

function comparison(objects: KubeObject[], deleted: KubeObject[] = [], stored = OBJECTS) {
  const base = Snapshot.of(stored);
  return { before: stateOf(base).snapshot, after: stateOf(base, { objects, deletions: deleted.map(refOf) }).snapshot };
}

/** Each link as a line, with a sign on whatever changes. */
function linesOf({ cards, links }) {
  const nameOf = (id) => cards.filter((card) => card.id === id).map((it) => `${SIGNS[it.change] ?? ''}${it.name}`);
  return links
    .map(({ from, to, change, state, label }) =>
      [nameOf(from), `${state === 'BROKEN' ? 'x' : (SIGNS[change] ?? '')}>`, nameOf(to), label].join(' ').trim(),
    )
    .map((line) => line.replaceAll('path starts with ', ''))
    .sort();
}

const drawn = (...change) => picturesOf(comparison(...change)).map(linesOf);

describe('the picture of a change', () => {
  it('shows a canary by its shares, and nothing of the rules and hosts that stay', () => {
    const stored = [...OBJECTS, routeTo('api', [to('web')], [to('web')])];
    expect(drawn([routeTo('api', [to('web', 90), to('next', 10)], [to('web')])], [], stored)).toEqual([
      [
        '/0 +> next 10%',
        '/0 ~> web 100% → 90%',
        'api.example.com > /0',
        'edge > api.example.com',
        'next > next',
        'web > web',
      ],
    ]);
  });

  it('draws nothing where no request is touched', () => {
    expect(drawn([set(web, 'metadata.annotations', { note: 'a' })])).toEqual([]);
  });

  it('keeps a rule that only loses requests to a new one above it', () => {
    const route = routeTo('shop', [to('next')], [to('web')]);
    route.spec.http[0].match = [{ uri: { prefix: '/0/beta' } }];
    route.spec.http[1].match = [{ uri: { prefix: '/0' } }];
    const [picture] = picturesOf(comparison([route]));
    expect(linesOf(picture)).toEqual([
      '+/0/beta +> next',
      '/0 > web',
      'edge > shop.example.com',
      'next > next',
      'shop.example.com +> +/0/beta',
      'shop.example.com > /0',
      'web > web',
    ]);
    expect(picture.cards.find(({ name }) => name.endsWith('/0'))).toMatchObject({
      note: 'Loses requests.',
      examples: [{ request: { url: 'http://shop.example.com/0/beta' } }],
    });
  });

  it('ends the requests of a deleted route, and keeps its Service', () => {
    const [lines] = drawn([], [routeTo('shop')]);
    expect(lines).toEqual(expect.arrayContaining(['-/0 -> web', '-shop.example.com -> -/0', 'web > web']));
    expect(lines).toContain('edge x> -shop.example.com');
  });

  it.each([
    [
      'a fixed 403',
      [set(routeTo('shop'), 'spec.http', [{ directResponse: { status: 403 } }])],
      [],
      '+every request x> Status 403',
    ],
    ['a Service that selects nothing', [service('web', { app: 'gone' })], [], 'web x> No pods'],
    ['pods that have yet to stop', [set(web, 'spec.replicas', 0)], [], 'web x> web'],
    ['a gateway that loses its Service', [], [balancer], 'edge x> shop.example.com'],
    ['an address that is withdrawn', [advertising()], [], 'edge x> shop.example.com'],
  ])('blocks the way for %s', (_, objects, deleted, line) => {
    expect(drawn(objects, deleted).at(-1)).toContain(line);
  });

  it('blocks the link that a policy closes, with the reason on the card', () => {
    const deny = object('networking.k8s.io/v1', 'NetworkPolicy', 'closed', {
      spec: { podSelector: { matchLabels: { app: 'web' } }, policyTypes: ['Ingress'] },
    });
    const [picture] = picturesOf(comparison([deny]));
    expect(linesOf(picture)).toContain('/0 x> web');
    expect(picture.cards.find(({ column }) => column === 'BACKEND').note).toContain('shop/closed');
  });

  it('tells what an annotation now does, without its prefix', () => {
    const admitting = (ranges) => nginxIngress('web', ['/ one'], { 'whitelist-source-range': ranges });
    const stored = [...BASICS, ingressClass(), admitting('10.0.0.0/8')];
    const [{ cards }] = picturesOf(comparison([admitting('10.0.0.0/8,192.0.2.5/32')], [], stored));
    expect(cards.find(({ column }) => column === 'RULE').note).toBe(
      '`whitelist-source-range` now admits 192.0.2.5/32.',
    );
  });

  it('gives hosts that share a route one card for its rule, and says what it leaves out', () => {
    const hosts = Array.from({ length: 20 }, (_, index) => `h${index}.example.com`);
    const routed = (name) => set(routeTo('many', [to(name)]), 'spec.hosts', hosts);
    const [{ cards, omitted }] = picturesOf(comparison([routed('next')], [], [...OBJECTS, routed('web')]));
    expect(cards.filter(({ column }) => column === 'RULE')).toHaveLength(1);
    expect(omitted).toContain('14 more kinds of request move');
  });

  it.each([
    [{ address: '192.0.2.9' }, ['n1 and n2 +> 192.0.2.9 session starts', `n1 and n2 -> ${PEER} session ends`]],
    [{ port: 1179 }, [`n1 and n2 ~> ${PEER} restarts for the port`]],
    [{ holdTime: '9s', keepaliveTime: '3s' }, [`n1 and n2 ~> ${PEER} settings`]],
  ])('draws BGP as nodes and the peers that are touched: %j', (neighbor, lines) => {
    const stored = [node('n1'), node('n2'), peering('a'), peering('b', { address: '192.0.2.77' })];
    expect(drawn([peering('a', neighbor)], [], stored)).toEqual([lines]);
  });
});

it('draws a route with its unreachable rules, and marks nothing in a new one', () => {
  const route = routeTo('api', [to('web', 80), to('next', 20)], [to('web')]);
  route.spec.http[1].match = [{ uri: { prefix: '/0/never' } }];
  const picture = routePicture(comparison([route]).after, refOf(route));
  expect(linesOf(picture)).toEqual(expect.arrayContaining(['/0 > web 80%', 'api.example.com > /0/never']));
  expect(picture.cards.find(({ name }) => name.endsWith('never')).status.text).toBe('Never reached');
  expect(picture.cards.filter(({ change }) => change)).toEqual([]);
});

describe('the map', () => {
  function map(objects: KubeObject[]) {
    // As JSON, since the checks take a field that is `undefined` for a mistake.
    const { snapshot } = stateOf(Snapshot.of(JSON.parse(JSON.stringify(objects))));
    const all = foldFindings(findingsOf(snapshot));
    return mapOf(snapshot, { all, ofHost: (host) => findingsOfHost(snapshot, host), catalogue: CATALOGUE });
  }

  it('runs from the peers to the namespaces', () => {
    expect(linesOf(map(OBJECTS))).toEqual(['10.0.0.1 > edge', 'edge > shop.example.com', 'shop.example.com > shop']);
  });

  it('draws a route for any host once, and not on the hosts that others serve', () => {
    const routes = [virtualService('any', [toHost('one')], { hosts: ['*'] }), httpRoute('named', [backend('two')])];
    expect(linesOf(map([...BASICS, ...routes]))).toEqual(['* > app', 'a.test > app', 'edge > *', 'main > a.test']);
  });

  it('groups many hosts, loses none, and keeps a broken one in sight with its reason', () => {
    const routes = Array.from({ length: 40 }, (_, index) => routeTo(`app-${index}`, [to('web')]));
    const hosts = map([...OBJECTS, ...routes, routeTo('zoo', [to('gone')])]).cards.filter((it) => it.column === 'HOST');
    expect(hosts).toMatchObject([
      { name: 'zoo.example.com', status: { health: 'ERROR' }, note: expect.any(String) },
      { kind: '41 hosts', search: 'example.com' },
    ]);
  });

  it('has a conflict of timers as one fault', () => {
    const objects = [node('n1'), peering('a', { holdTime: '9s', keepaliveTime: '3s' }), peering('b')];
    const [fault, ...others] = foldFindings(findingsOf(Snapshot.of(objects))).filter((it) => it.severity === 'ERROR');
    expect([others, fault.message]).toEqual([[], expect.stringMatching(/holdTime.*keepaliveTime.*keeps its/)]);
    expect(fault.message.match(/keeps its/g)).toHaveLength(1);
  });
});
