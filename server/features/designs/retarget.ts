import { Field } from '../../../common/field.ts';
import { compact } from '../../../common/json.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { knativeGateways } from '../knative/implied.ts';
import { chooseGateways } from '../knative/net-istio/gateways.ts';
import { readDesign } from './read.ts';
import type { DesignSpec, TargetName } from './schema.ts';
import { TARGETS } from './targets/targets.ts';

/** Where the route enters, on the new target. */
export interface Entrance {
  readonly gateways?: readonly string[] | undefined;
  readonly ingressClass?: string | undefined;
}

/** The design with another target, and its rules as they are. Undefined if it cannot be read. */
export function retarget(snapshot: Snapshot, design: KubeObject, target: TargetName): KubeObject | undefined {
  const read = readDesign(design);
  return 'spec' in read ? { ...design, spec: withTarget(snapshot, read.spec, target, {}) } : undefined;
}

export function withTarget(snapshot: Snapshot, spec: DesignSpec, target: TargetName, entrance: Entrance): DesignSpec {
  const { target: _, gateways, ingressClass, visibility, hosts, ...rest } = spec;
  const given = entrance.gateways?.length ? [...entrance.gateways] : undefined;
  const entry =
    TARGETS[target].entryField === 'gateways'
      ? { gateways: given ?? likelyGateways(snapshot, spec, target) }
      : { ingressClass: entrance.ingressClass };
  // On istio, Knative's local gateway does what the visibility did.
  const isLocalGateway = spec.target === 'knative' && target === 'istio' && !given && !!entry.gateways?.length;
  return { target, hosts, ...compact({ ...entry, visibility: isLocalGateway ? undefined : visibility }), ...rest };
}

/** The gateways that serve the route now, or else the only one that there is. */
function likelyGateways(snapshot: Snapshot, spec: DesignSpec, target: TargetName): string[] {
  const nameOf = ({ namespace, name }: { namespace?: string; name: string }): string => `${namespace}/${name}`;
  if (spec.target === 'knative' && target === 'istio') {
    const isLocal = spec.visibility === 'cluster-local';
    const shared = chooseGateways(knativeGateways(snapshot), isLocal ? 'ClusterLocal' : 'ExternalIP', undefined);
    return [...shared.map(nameOf), ...(isLocal ? ['mesh'] : [])];
  }
  const existing = snapshot.list(target === 'istio' ? Kind.IstioGateway : Kind.Gateway);
  const names = existing
    .filter((one) => !Field.of(one, 'metadata', 'ownerReferences').exists)
    .map(({ metadata }) => nameOf(metadata));
  const written = (spec.gateways ?? []).filter((gateway) => names.includes(gateway));
  return written.length > 0 || names.length !== 1 ? written : names;
}
