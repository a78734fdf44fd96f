import { Field } from '../../../../../common/field.ts';
import { sameJson } from '../../../../../common/json.ts';
import { type KindId, type KubeObject, namespaceOf } from '../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { meshPodsIn } from '../../../mesh/pods.ts';
import { CHECK_CERTIFICATE, CHECK_DNS, EXTERNAL_DNS, hasNoRoutes } from '../claims.ts';
import { GATEWAY_ROUTE_KINDS, listenersOf, parentRefsOf, SCHEMES, usesDefaultGateways } from './attachment.ts';
import { gatewaysOf, LISTENING_KINDS, parentsOf } from './gateways.ts';

/** For any kind of route whose rules are modelled. */
export function claimOnRoutes(kind: KindId): Claim {
  return {
    kinds: [kind],
    analysed: ['spec.parentRefs|useDefaultGateways|hostnames|rules'],
    withWhole: [EXTERNAL_DNS],
    doubt: (edit, comparison) =>
      versionsOf(edit)
        .map((route) => whyNotCompared(route, comparison))
        .find(Boolean),
    advice: CHECK_DNS,
  };
}

export const gatewayClaims: readonly Claim[] = [
  {
    kinds: LISTENING_KINDS,
    analysed: [
      'spec.listeners.*.name|hostname|port|protocol|allowedRoutes',
      'spec.allowedListeners|defaultScope|parentRef',
    ],
    withWhole: ['spec.gatewayClassName|addresses|infrastructure', 'spec.listeners.*.tls', EXTERNAL_DNS],
    defaults: {
      'spec.addresses.*.type': 'IPAddress',
      'spec.listeners.*.tls.mode': 'Terminate',
      'spec.listeners.*.tls.certificateRefs.*.kind': 'Secret',
      'spec.listeners.*.tls.certificateRefs.*.group': '',
    },
    namedAt: /gateway|parentRef/i,
    doubt: (edit, { before }) =>
      changesOtherListeners(edit) ??
      hasNoRoutes(
        edit,
        GATEWAY_ROUTE_KINDS.flatMap((kind) => before.list(kind)),
        (route) =>
          parentsOf(before, route).flatMap(({ gateway, namespace, name }) => [gateway, `${namespace}/${name}`]),
      ),
    advice: { ...CHECK_DNS, 'spec.listeners.*.tls': CHECK_CERTIFICATE },
  },
  { kinds: [Kind.ReferenceGrant], when: grantsOnlyBackends, analysed: ['spec.from|to'] },
];

export function grantsOnlyBackends(grant: KubeObject): boolean {
  const allAre = (side: string, kinds: readonly KindId[]): boolean =>
    Field.of(grant, 'spec', side)
      .items()
      .every((it) => kinds.includes(kindIn(it, '', '')));
  return allAre('from', GATEWAY_ROUTE_KINDS) && allAre('to', [Kind.Service]);
}

/** Such a route is in no table, yet its parent may well exist: in a chart, or in another repository. */
export function whyNotCompared(route: KubeObject, { before, after }: Comparison): string | undefined {
  const sides = [before, after];
  const parents = parentRefsOf(route);
  if (parents.some(({ kind }) => kind !== Kind.Service && !LISTENING_KINDS.includes(kind)))
    return 'it is attached to something other than a Gateway, a ListenerSet or a Service, which is not modelled';
  const missing = [
    ...parents
      .filter(({ kind, namespace, name }) => sides.every((side) => side.lacks(kind, namespace, name)))
      .map(({ kind, namespace, name }) => `${kind.split('.')[0]} ${namespace}/${name}`),
    ...gatewaysOf(after, route)
      .filter((name) => sides.every((side) => lacksGatewayNamed(side, name)))
      .map((name) => `Gateway ${name}`),
  ];
  if (missing.length > 0) return `its ${missing[0]} is not in view, so its requests were not compared`;
  if (usesDefaultGateways(route) && sides.every((side) => parentsOf(side, route).length === 0))
    return 'no default Gateway is in view, so its requests were not compared';
  const isForOwnCallers = parents.some(
    ({ kind, namespace }) => kind === Kind.Service && namespace !== namespaceOf(route),
  );
  return isForOwnCallers && !meshPodsIn(after, namespaceOf(route)).some(({ proxy }) => proxy === 'SIDECAR')
    ? 'it serves the callers of its own namespace, of which none in view has a sidecar'
    : undefined;
}

function lacksGatewayNamed(snapshot: Snapshot, gateway: string): boolean {
  const [namespace, name = ''] = gateway.split('/');
  return snapshot.lacks(Kind.Gateway, namespace, name);
}

function changesOtherListeners({ before, after }: Edit): string | undefined {
  const [was, is] = [before, after].map((holder) =>
    (holder ? listenersOf(holder) : [])
      .filter(({ protocol }) => !SCHEMES.has(protocol))
      .map(({ origin }) => origin.value),
  );
  return sameJson(was, is) ? undefined : 'its listeners for UDP and other protocols are not modelled';
}
