import type { KubeObject } from '../../../common/object.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inShop, plainService, runningService } from '../knative/testing.ts';
import { compileDesign } from './compile.ts';
import { DESIGN_API_VERSION, type TargetName } from './schema.ts';

export const HOST = 'shop.example.com';

/** Services a, b and c, the Knative Service search with the tag next, and a Gateway `shop/gate` of each API. */
export const SHOP = Snapshot.of([
  ...['a', 'b', 'c'].map((name) => plainService(name)),
  ...runningService('search', [
    { revisionName: 'search-1', percent: 100 },
    { revisionName: 'search-2', tag: 'next' },
  ]),
  inShop('networking.istio.io/v1', 'Gateway', 'gate', {
    spec: {
      selector: { app: 'gate' },
      servers: [{ port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: ['*'] }],
    },
  }),
  inShop('gateway.networking.k8s.io/v1', 'Gateway', 'gate', {
    spec: { gatewayClassName: 'any', listeners: [{ name: 'http', port: 80, protocol: 'HTTP' }] },
  }),
]);

export const design = (target: TargetName, rules: readonly object[], spec: object = {}) =>
  inShop(DESIGN_API_VERSION, 'RouteDesign', 'site', {
    spec: { target, hosts: [HOST], gateways: ['shop/gate'], rules, ...spec },
  });

export const to = (service: string) => ({ to: [{ service }] });

export function compiled(routeDesign: KubeObject, snapshot = SHOP) {
  const compilation = compileDesign(snapshot, routeDesign);
  if ('problems' in compilation) throw new Error(compilation.problems.map(({ message }) => message).join('\n'));
  return compilation.object;
}

/** The object as if a person had written it. */
export function handWritten(object: KubeObject): KubeObject {
  const annotations = Object.entries(object.metadata.annotations ?? {}).filter(
    ([key]) => !key.startsWith('signalbox.dev/'),
  );
  const { name, namespace } = object.metadata;
  return {
    ...object,
    metadata: { name, namespace, ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations) }) },
  };
}
