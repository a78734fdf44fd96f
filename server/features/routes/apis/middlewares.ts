import { Field, type Origin } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type Interceptor, interceptor, OPAQUE, type Role, sourceRangeRole, TO_HTTPS } from '../table/interceptor.ts';

/** Traefik's filters, which an Ingress names in an annotation and an HTTPRoute in an ExtensionRef. */
export const MIDDLEWARE_KINDS = ['Middleware.traefik.io', 'Middleware.traefik.containo.us'];

const LOGINS = ['basicAuth', 'digestAuth', 'forwardAuth'];
const TUNING = ['buffering', 'circuitBreaker', 'compress', 'inFlightReq', 'rateLimit', 'retry'];
const MAX_CHAIN_DEPTH = 4;

/** The Middlewares of an Ingress's annotation, each written `NAMESPACE-NAME@kubernetescrd`. */
export function middlewaresNamed(snapshot: Snapshot, annotation: Field): Interceptor[] {
  const all = MIDDLEWARE_KINDS.flatMap((kind) => snapshot.list(kind));
  return (annotation.text()?.split(',') ?? []).flatMap((item) => {
    const written = item.trim();
    const found = all.find((it) => `${namespaceOf(it)}-${it.metadata.name}@kubernetescrd` === written);
    const name = `the middleware ${found?.metadata.name ?? written}`;
    return found ? ofMiddleware(snapshot, name, found) : interceptor(name, annotation, OPAQUE, null);
  });
}

/** One for a Middleware, or one for each member of a chain. */
export function ofMiddleware(snapshot: Snapshot, name: string, middleware: KubeObject, depth = 0): Interceptor[] {
  const spec = Field.of(middleware, 'spec');
  const members = depth < MAX_CHAIN_DEPTH ? spec.at('chain', 'middlewares').items() : [];
  if (members.length === 0) return [interceptor(name, spec, roleOf(spec), spec.value)];
  return members.flatMap((member) => {
    const [namespace, own] = [member.at('namespace').text() ?? namespaceOf(middleware), member.at('name').text() ?? ''];
    const [found] = MIDDLEWARE_KINDS.flatMap((kind) => snapshot.get(kind, namespace, own) ?? []);
    const origin: Origin = member;
    return found
      ? ofMiddleware(snapshot, `the middleware ${own}`, found, depth + 1)
      : interceptor(`the middleware ${own}`, origin, OPAQUE, member.value);
  });
}

function roleOf(spec: Field): Role {
  const [[type = '', settings] = [], another] = spec.entries();
  if (another || !settings) return OPAQUE;
  if (LOGINS.includes(type)) return { guard: 'AUTHENTICATION' };
  if (type === 'ipAllowList' || type === 'ipWhiteList') return sourceRangeRole(settings.at('sourceRange').texts());
  if (type === 'redirectScheme' && settings.at('scheme').text() === 'https') return TO_HTTPS;
  return TUNING.includes(type) ? {} : OPAQUE;
}
