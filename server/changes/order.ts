import { Field } from '../model/field.ts';
import { Kind } from '../model/kinds.ts';
import { type KindId, type KubeObject, keyOfRef, kindIdOf } from '../model/object.ts';
import { byBytes } from '../model/text.ts';
import type { ObjectChange } from './change.ts';

const OTHER_KINDS = '*';

/** Each stage may refer to those before it. Routes come last, so that traffic is sent only to what is there. */
const STAGES: readonly (readonly KindId[])[] = [
  [Kind.Namespace],
  [Kind.CustomResourceDefinition],
  [Kind.ServiceAccount, Kind.Role, Kind.ClusterRole, Kind.Secret, Kind.ConfigMap, Kind.ClusterDomainClaim],
  [Kind.RoleBinding, Kind.ClusterRoleBinding, Kind.GatewayClass, Kind.IngressClass],
  [Kind.Service, Kind.ServiceEntry, Kind.Broker, Kind.Channel, Kind.InMemoryChannel],
  [Kind.Deployment, Kind.StatefulSet, Kind.DaemonSet, Kind.KnativeService, Kind.KnativeConfiguration],
  [OTHER_KINDS],
  [Kind.DestinationRule, Kind.ReferenceGrant, Kind.EnvoyFilter, Kind.Gateway, Kind.IstioGateway],
  [Kind.KnativeRoute, Kind.DomainMapping, Kind.KnativeIngress],
  [Kind.VirtualService, Kind.HttpRoute, Kind.GrpcRoute, Kind.TlsRoute, Kind.Ingress],
];

const STAGE_OF = new Map(STAGES.flatMap((kinds, stage) => kinds.map((kind) => [kind, stage])));

type Ordered = Pick<ObjectChange, 'action' | 'object' | 'current' | 'result'>;

/** Make before break. The order is total, so that of two applies that race, the loser fails at its first write. */
export function inWritingOrder<Change extends Ordered>(changes: readonly Change[]): Change[] {
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b) || byBytes(keyOfRef(a.object), keyOfRef(b.object)));
}

function rankOf(change: Ordered): number {
  const stage = STAGE_OF.get(kindIdOf(change.object)) ?? STAGE_OF.get(OTHER_KINDS) ?? 0;
  return change.action === 'DELETE' || onlyDropsSubsets(change) ? 2 * STAGES.length - stage : stage;
}

/** Istio answers 503 for a subset that is gone, so the routes must leave it first. */
function onlyDropsSubsets({ object, current, result }: Ordered): boolean {
  if (kindIdOf(object) !== Kind.DestinationRule || !current || !result) return false;
  const subsetsOf = (rule: KubeObject): unknown[] =>
    Field.of(rule, 'spec', 'subsets')
      .items()
      .map((subset) => subset.at('name').value);
  const [before, after] = [subsetsOf(current), subsetsOf(result)];
  return after.length < before.length && after.every((name) => before.includes(name));
}
