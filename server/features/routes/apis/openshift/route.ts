// An OpenShift Route as it is written.

import { perObject } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { pathCondition, segmentsCondition } from '../../table/conditions.ts';
import { admittingOnly, type Interceptor, interceptor, OPAQUE, sourceRangeRole } from '../../table/interceptor.ts';
import { responseHeaderTrait, traitOf, UNREAD_VALUE } from '../../table/traits.ts';
import type { Destination, Match, RequestEdit, Rule } from '../../table/types.ts';
import { allowlistOf } from './allowlist.ts';
import { ROUTER_ANNOTATIONS } from './names.ts';

export const ROUTE = 'Route.route.openshift.io';
/** Stands in a host for the domain that a router adds to it. */
export const ROUTER_DOMAIN = `\${router-domain}`;

export interface Route {
  readonly object: KubeObject;
  readonly path: string;
  readonly isWildcard: boolean;
  /** Undefined for one with no TLS. */
  readonly termination: string | undefined;
  /** It is not stored yet, and a controller will give it its TLS settings. */
  readonly awaitsTls: boolean;
  /** What becomes of plain HTTP. */
  readonly plain: 'served' | 'redirected' | 'refused';
  readonly match: Match;
  /** Its backends have the port only where that is a name, as a number is the pod's. */
  readonly rule: Rule;
  readonly destinations: readonly Destination[];
  readonly interceptors: readonly Interceptor[];
}

const READ_HERE = /\/(rewrite-target|ip_(allow|white)list)$/;
const DEFAULT_WEIGHT = 100;
const BY_POLICY = new Map<string | undefined, Route['plain']>([
  ['Allow', 'served'],
  ['Redirect', 'redirected'],
]);

export const readRoute = perObject((object: KubeObject): Route => {
  const spec = Field.of(object, 'spec');
  const [tls, path] = [spec.at('tls'), spec.at('path').text() ?? ''];
  const annotations = Field.of(object, 'metadata', 'annotations');
  const awaitsTls = !tls.exists && !Field.of(object, 'status', 'ingress', 0).exists && asksForCertificate(annotations);
  const termination = awaitsTls ? 'edge' : tls.at('termination').text()?.toLowerCase() || undefined;
  const policy = awaitsTls ? 'Redirect' : tls.at('insecureEdgeTerminationPolicy').text();
  const actions = spec.at('httpHeaders', 'actions');
  const rewrite = rewriteOf(annotations.at(`${ROUTER_ANNOTATIONS}rewrite-target`).text(), path);
  const edits = termination === 'passthrough' ? [] : [...rewrite, ...headerEdits(actions.at('request'))];
  const destinations = [spec.at('to'), ...spec.at('alternateBackends').items()].map(
    (origin): Destination => ({
      origin,
      target: { type: 'service', namespace: namespaceOf(object), name: origin.at('name').text() ?? '' },
      port: spec.at('port', 'targetPort').text(),
      weight: Math.max(0, origin.at('weight').number() ?? DEFAULT_WEIGHT),
      edits,
      traits: [],
    }),
  );
  const traits = [
    ...(termination === 'reencrypt' ? ['TLS to the backend'] : []),
    ...headerEdits(actions.at('response')).map(responseHeaderTrait),
    ...annotations
      .entries()
      .filter(([name]) => name.includes('router.openshift.io/') && !READ_HERE.test(name))
      .map(([name, value]) => traitOf(`annotation ${name}:`, value)),
  ];
  return {
    object,
    path,
    isWildcard: spec.at('wildcardPolicy').text() === 'Subdomain',
    termination,
    awaitsTls,
    plain: termination ? (BY_POLICY.get(policy) ?? 'refused') : 'served',
    match: {
      origin: spec,
      conditions: [path.endsWith('/') ? pathCondition({ type: 'prefix', value: path }) : segmentsCondition(path)],
    },
    rule: {
      api: 'OPENSHIFT',
      origin: spec,
      action: { type: 'forward', destinations },
      backendRefs: destinations,
      traits,
    },
    destinations,
    interceptors: [...guardsOf(annotations.object), ...computedHeaders(actions.at('request'))],
  };
});

/** `domain` is that of the router. A Route with no host and no subdomain gets a host as it is stored. */
export function hostOf(object: KubeObject, domain = ROUTER_DOMAIN): string {
  const spec = Field.of(object, 'spec');
  const subdomain = spec.at('subdomain').text();
  const admitted =
    subdomain && domain !== ROUTER_DOMAIN ? undefined : Field.of(object, 'status', 'ingress', 0, 'host').text();
  const host =
    spec.at('host').text() || admitted || `${subdomain || `${object.metadata.name}-${namespaceOf(object)}`}.${domain}`;
  return (readRoute(object).isWildcard ? wildcardOver(host) : host).toLowerCase();
}

export function wildcardOver(host: string): string {
  return host.replace(/^[^.]*/, '*');
}

/** Of openshift-acme, or of cert-manager's controller for Routes. */
function asksForCertificate(annotations: Field): boolean {
  return (
    annotations.at('kubernetes.io/tls-acme').text() === 'true' || annotations.at('cert-manager.io/issuer-name').exists
  );
}

/** Character for character, except that the target `/` swallows a slash after it. */
function rewriteOf(target: string | undefined, path: string): RequestEdit[] {
  const type = target === '/' && !path.endsWith('/') ? 'segments' : 'prefix';
  return target ? [{ type: 'path', rewrite: { type, value: target } }] : [];
}

function headerEdits(actions: Field): RequestEdit[] {
  return actions.items().map((it): RequestEdit => {
    const name = it.at('name').text()?.toLowerCase() ?? '';
    const value = it.at('action', 'set', 'value').text() ?? UNREAD_VALUE;
    if (it.at('action', 'type').text() === 'Delete') return { type: 'remove', name };
    return name === 'host' ? { type: 'host', value } : { type: 'set', name, value };
  });
}

/** HAProxy fills in a `%[…]` of a value. */
function computedHeaders(actions: Field): Interceptor[] {
  return actions
    .items()
    .filter((it) => /%[[{]/.test(it.at('action', 'set', 'value').text() ?? ''))
    .map((it) => interceptor(`the computed header ${it.at('name').text()}`, it, OPAQUE, it.value));
}

function guardsOf(route: KubeObject): Interceptor[] {
  const { field, ranges = [] } = allowlistOf(route) ?? {};
  return field && ranges.length > 0
    ? [
        {
          ...interceptor(`the annotation ${field.path.at(-1)}`, field, sourceRangeRole(ranges), ranges),
          byAddress: admittingOnly(ranges),
        },
      ]
    : [];
}
