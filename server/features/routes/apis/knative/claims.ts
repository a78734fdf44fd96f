import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { hasTlsListener, parentFor } from '../../../knative/gateway-parents.ts';
import { readIngressSpec } from '../../../knative/ingress.ts';
import { authorOf, controlledBy } from '../../../knative/ownership.ts';
import { hostnamesOf } from '../gateway-api/attachment.ts';
import { GUARD_POLICY_KINDS } from '../gateway-api/policies.ts';
import { knativeClassOf } from './paths.ts';

export const claimOnGateways: Claim = { kinds: [Kind.Gateway, ...GUARD_POLICY_KINDS], doubt: mayCarryUntraced };

/** What is traced from an Ingress's spec passes a Gateway all the same, and no comparison sees that. */
function mayCarryUntraced(edit: Edit, { after }: Comparison): string | undefined {
  const parent = parentFor(after, 'ExternalIP');
  const bearsOnParent = (object: KubeObject): boolean =>
    namespaceOf(object) === parent?.namespace &&
    (kindIdOf(object) !== Kind.Gateway || object.metadata.name === parent.name);
  if (parent && !versionsOf(edit).some(bearsOnParent)) return undefined;
  const ingress = after.list(Kind.KnativeIngress).find((it) => isTracedFromSpec(after, it));
  if (!ingress) return undefined;
  const why = parent ? 'the listener that takes them is not in view' : 'no config-gateway in view names their Gateway';
  return `what that does to the requests of ${describeObject(authorOf(after, ingress))} is not known: ${why}`;
}

function isTracedFromSpec(snapshot: Snapshot, ingress: KubeObject): boolean {
  if (knativeClassOf(ingress) !== 'gateway-api') return false;
  const routes = controlledBy(snapshot, ingress, Kind.HttpRoute);
  const { rules, tls } = readIngressSpec(ingress);
  const isTraced = (host: string): boolean => {
    const route = routes.find((it) => hostnamesOf(it).includes(host.toLowerCase()));
    return !!route && (!tls.some(({ hosts }) => hosts.includes(host)) || hasTlsListener(snapshot, route, host));
  };
  return rules.some(({ visibility, hosts }) => visibility !== 'ClusterLocal' && !hosts.every(isTraced));
}
