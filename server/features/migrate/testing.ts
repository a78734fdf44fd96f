import type { KubeObject } from '../../../common/object.ts';
import { refOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { TraceRequest } from '../routes/request.ts';
import { nginx } from '../routes/testing/nginx.ts';
import { service } from '../routes/testing/objects.ts';
import { deliveryOf } from '../routes/trace/delivery.ts';
import { traceRequest } from '../routes/trace/trace.ts';
import { type MigrationQuestion, migrate } from './migrate.ts';

export const CONTROLLERS = {
  envoy: 'gateway.envoyproxy.io/gatewayclass-controller',
  istio: 'istio.io/gateway-controller',
  traefik: 'traefik.io/gateway-controller',
  other: 'example.com/gateway',
};

export const CLASSES = Object.entries(CONTROLLERS).map(([name, controllerName]) => ({
  apiVersion: 'gateway.networking.k8s.io/v1',
  kind: 'GatewayClass',
  metadata: { name },
  spec: { controllerName },
}));

/** ingress-nginx with these keys in its ConfigMap, a class of each proxy, and the Services one, two, three and login. */
export const stateOf = (objects: readonly KubeObject[], keys = {}) =>
  Snapshot.of([...nginx(keys), ...CLASSES, ...['one', 'two', 'three', 'login'].map((it) => service(it)), ...objects]);

/** The migration, and the state once it is applied and the Ingresses are gone. */
export function migrated(before: Snapshot, question: Partial<MigrationQuestion> = {}) {
  const migration = migrate(before, { gatewayClass: 'envoy', ...question });
  return { ...migration, after: before.edit(migration.objects, before.list(Kind.Ingress).map(refOf)) };
}

/** All that a caller or a backend can see of a request's end, less the minor differences. It shares no code with the comparison. */
export function seen(snapshot: Snapshot, request: TraceRequest) {
  const trace = traceRequest(snapshot, request);
  const shares: Record<string, number> = {};
  for (const { outcome, backend, forwarded, status, location, percent } of trace.endings) {
    const { 'x-forwarded-host': _, ...headers } = forwarded?.headers ?? {};
    const end = backend
      ? `${backend.service}:${backend.port} ${forwarded?.host}${forwarded?.path} ${JSON.stringify(headers)}`
      : `${outcome} ${status === 503 ? 500 : status} ${location?.replace(/:(80|443)\b/, '').replace(/\/$/, '')}`;
    shares[end] = (shares[end] ?? 0) + percent;
  }
  const guards = trace.endings.flatMap(({ interceptors }) => interceptors.flatMap(({ guard }) => guard ?? []));
  const delivery = trace.backends.length > 0 ? deliveryOf(snapshot, trace)?.status : undefined;
  return {
    shares,
    hasCors: trace.endings.some(
      ({ backend, traits }) => backend && traits.some((it) => /enable-cors: true|^cors /.test(it)),
    ),
    delivery,
    guards: delivery === 'CONDITIONAL' ? [...new Set(guards)].sort() : [],
    services: trace.backends.map((it) => it.service),
  };
}
