import { Field } from '../../../../../common/field.ts';
import type { KindId, KubeObject } from '../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import {
  CHECK_CERTIFICATE,
  CHECK_DNS,
  changesOtherProtocols,
  EXTERNAL_DNS,
  hasNoRoutes,
  lacksGateway,
} from '../claims.ts';
import { parentRefsOf } from './attachment.ts';

/** For any kind of route whose rules are modelled. */
export function claimOnRoutes(kind: KindId): Claim {
  return {
    kinds: [kind],
    analysed: ['spec.parentRefs|hostnames|rules'],
    withWhole: [EXTERNAL_DNS],
    doubt: (edit, comparison) => hasOtherParents(edit) ?? lacksGateway(edit, comparison, gatewaysOf, isMissing),
    advice: CHECK_DNS,
  };
}

export const gatewayClaims: readonly Claim[] = [
  {
    kinds: [Kind.Gateway],
    analysed: ['spec.listeners.*.name|hostname|port|protocol|allowedRoutes'],
    withWhole: ['spec.gatewayClassName|addresses|infrastructure', 'spec.listeners.*.tls', EXTERNAL_DNS],
    defaults: {
      'spec.addresses.*.type': 'IPAddress',
      'spec.listeners.*.tls.mode': 'Terminate',
      'spec.listeners.*.tls.certificateRefs.*.kind': 'Secret',
      'spec.listeners.*.tls.certificateRefs.*.group': '',
    },
    namedAt: /gateway|parentRef/i,
    doubt: (edit, { before }) =>
      changesOtherProtocols(edit, 'listeners', ['protocol']) ??
      hasNoRoutes(edit, before.list(Kind.HttpRoute), gatewaysOf),
    advice: { ...CHECK_DNS, 'spec.listeners.*.tls': CHECK_CERTIFICATE },
  },
  {
    kinds: ['EnvoyProxy.gateway.envoyproxy.io'],
    harmless: ['spec.logging', 'spec.provider.kubernetes.*.container.image|imageRepository|resources'],
  },
  { kinds: [Kind.ReferenceGrant], when: grantsOnlyBackends, analysed: ['spec.from|to'] },
];

function gatewaysOf(route: KubeObject): string[] {
  return parentRefsOf(route).map(({ namespace, name }) => `${namespace}/${name}`);
}

function isMissing(snapshot: Snapshot, gateway: string): boolean {
  const [namespace, name = ''] = gateway.split('/');
  return snapshot.lacks(Kind.Gateway, namespace, name);
}

function grantsOnlyBackends(grant: KubeObject): boolean {
  const allAre = (side: string, kind: string): boolean =>
    Field.of(grant, 'spec', side)
      .items()
      .every((it) => kindIn(it, '', '') === kind);
  return allAre('from', Kind.HttpRoute) && allAre('to', Kind.Service);
}

function hasOtherParents(edit: Edit): string | undefined {
  return versionsOf(edit)
    .flatMap(parentRefsOf)
    .some(({ kind }) => kind !== Kind.Gateway)
    ? 'it is attached to something other than a Gateway, which is not modelled'
    : undefined;
}
