import { expect, it } from 'vitest';
import { withValueAt } from '../../../common/field.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { snapshotOf } from '../../model/testing.ts';
import { compileDesign } from './compile.ts';
import { convert } from './convert.ts';
import { openDesign } from './open.ts';

function opened(kind: string, text: string) {
  const snapshot = snapshotOf(text);
  const [object] = snapshot.list(kind);
  return { snapshot, object, design: openDesign(snapshot, object).design };
}

const reviews = (host: string, weights: number[]) =>
  opened(
    Kind.VirtualService,
    JSON.stringify({
      apiVersion: 'networking.istio.io/v1',
      kind: 'VirtualService',
      metadata: { name: 'reviews' },
      spec: { hosts: ['reviews'], http: [{ route: weights.map((weight) => ({ destination: { host }, weight })) }] },
    }),
  );

it.each([
  ['reviews', 'ratings'],
  ['reviews.default.svc.cluster.local', 'ratings.default.svc.cluster.local'],
])('beside %s, a new destination is written %s', (host, added) => {
  const { snapshot, design } = reviews(host, [90, 10]);
  const edited = withValueAt(design, ['spec', 'rules', 0, 'to', 2], { service: 'ratings', weight: 0 });
  const { route } = compileDesign(snapshot, edited).object.spec.http[0];
  expect(route.map(({ destination }) => destination.host)).toEqual([host, host, added]);
});

it.each(['/app', '/app/'])('converts an edited design, and says what %s matches until it is translated', (path) => {
  const { snapshot, object, design } = opened(
    Kind.Ingress,
    `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: a}, spec: {rules: [{host: a.test, http: {paths: [
      {path: ${path}, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}]}}`,
  );
  const own = { path: { prefix: '/new' }, to: [{ service: 'next', port: 80 }] };
  const converted = (spec: object) => convert(snapshot, object, 'istio', { gateways: ['mesh'] }, spec);
  const first = converted({ ...design.spec, target: 'istio', rules: [own, ...design.spec.rules] });
  expect(first.notCarriedOver.map(({ reason }) => reason)).toEqual([expect.stringContaining(`The prefix ${path} now`)]);
  expect(first.designs[0].spec.rules).toMatchObject([own, { when: { any: [{ path: { exact: '/app' } }, {}] } }]);
  expect(converted(first.designs[0].spec)).toMatchObject({ designs: first.designs, notCarriedOver: [] });
});
