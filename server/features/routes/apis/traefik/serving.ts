// What one Traefik makes of one router, before any host is asked for.
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { clientCertificateGuard, type Interceptor, interceptor, OPAQUE } from '../../table/interceptor.ts';
import type { Rule } from '../../table/types.ts';
import type { TraefikEntryPoint } from './entry-points.ts';
import type { Traefik } from './installations.ts';
import { resolveMiddlewares, withSteps } from './middlewares.ts';
import { INGRESS_ANNOTATIONS, TLS_OPTION_KINDS } from './names.ts';
import { kindsReadWith } from './options.ts';
import { type Fault, lookUp, Resolver, referenceAt } from './references.ts';
import type { Router } from './routers.ts';
import { resolveServices } from './services.ts';

export interface Serving {
  readonly scheme: 'http' | 'https';
  readonly rule: Rule;
  readonly interceptors: readonly Interceptor[];
  /** With any, the router is dropped, and the next in rank takes its requests. */
  readonly faults: readonly Fault[];
  readonly assumptions: readonly string[];
}

/** Where the options are not in view, an entry point of another name is taken for one of the chart's. */
export function entryPointsFor({ entryPoints, options }: Traefik, router: Router): TraefikEntryPoint[] {
  const isKnown = (name: string): boolean => options.areKnown || entryPoints.some((it) => it.name === name);
  const standIn = (name: string): string => (router.isTls || /secure|https|tls|443/.test(name) ? 'websecure' : 'web');
  const names = router.entryPoints
    .texts()
    .map((it) => it.toLowerCase())
    .map((it) => (isKnown(it) ? it : standIn(it)));
  if (names.length > 0) return entryPoints.filter(({ name }) => names.includes(name));
  return entryPoints.filter(({ isDefault }) => isDefault || entryPoints.every((it) => !it.isDefault));
}

export function missingEntryPoints({ entryPoints, source }: Traefik, router: Router): Fault {
  const [wanted, known] = [listed(router.entryPoints.texts(), 'or'), listed(entryPoints.map(({ name }) => name))];
  const reason = `${source ? describeObject(source) : 'Traefik'} has no entry point ${wanted}; it has ${known}.`;
  return { code: 'traefik/route-not-served', origin: router.entryPoints, subject: 'entryPoints', reason };
}

/** `siblings` are the routers of the same object. */
export function servingOf(
  snapshot: Snapshot,
  traefik: Traefik,
  at: TraefikEntryPoint,
  router: Router,
  siblings: readonly Router[],
): Serving {
  const { origin, name, implicit, traits, match, fault } = router;
  const resolver = new Resolver(snapshot, traefik.options);
  const text = match.text();
  if (fault)
    resolver.faults.push({
      code: 'traefik/invalid-rule',
      origin: match,
      subject: text ?? '',
      reason: `Traefik refuses the rule ${fault}${fault.endsWith('?') ? '' : '.'}`,
    });
  if (text && siblings.findLast((it) => it.match.text() === text) !== router)
    resolver.faults.push({
      code: 'traefik/route-not-served',
      origin: match,
      subject: text,
      reason: 'A later route of the same object has the same `match`, and takes its place.',
    });

  const place = Field.of(traefik.source ?? origin.object, 'spec');
  const references = [...at.middlewares.map((it) => ({ origin: place, name: it })), ...router.middlewares];
  const scheme = router.isTls || at.isTls ? 'https' : 'http';
  const written: Rule = { api: 'TRAEFIK', origin, name, implicit, traits, ...resolveServices(resolver, router) };
  const { rule, interceptors } = withSteps(written, resolveMiddlewares(resolver, references), scheme);
  return {
    scheme,
    rule,
    interceptors: [
      ...(scheme === 'https' ? clientCertificates(resolver, origin.object) : []),
      ...parentsOf(origin.object),
      ...router.interceptors,
      ...interceptors,
      ...resolver.connections,
    ],
    faults: resolver.faults,
    assumptions: [...router.assumptions, ...resolver.assumptions],
  };
}

/** The route's own TLSOption, or else the one named `default`, in any namespace. */
function clientCertificates({ snapshot, options: own }: Resolver, route: KubeObject): Interceptor[] {
  const kinds = kindsReadWith(own, TLS_OPTION_KINDS);
  const named = Field.of(route, 'spec', 'tls', 'options');
  const annotated = Field.of(route, 'metadata', 'annotations', `${INGRESS_ANNOTATIONS}router.tls.options`);
  const reference = named.exists
    ? referenceAt(named)
    : annotated.exists && { origin: annotated, name: annotated.text() ?? '' };
  const found = reference && reference.name !== 'default' && lookUp(snapshot, kinds, reference);
  const options = found
    ? ('object' in found && [found.object]) || []
    : kinds.flatMap((kind) => snapshot.list(kind)).filter(({ metadata }) => metadata.name === 'default');
  return options
    .map((it) => Field.of(it, 'spec', 'clientAuth'))
    .filter((it) => it.at('clientAuthType').text()?.startsWith('Require'))
    .map(clientCertificateGuard);
}

function parentsOf(route: KubeObject): Interceptor[] {
  const parents = Field.of(route, 'spec', 'parentRefs');
  return parents.items().length > 0 ? [interceptor('the parent route', parents, OPAQUE, parents.value)] : [];
}
