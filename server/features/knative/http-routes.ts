// What net-gateway-api makes of a Knative Ingress:
// https://github.com/knative-extensions/net-gateway-api/blob/d72e55a/pkg/reconciler/ingress/resources/httproute.go

import { Field } from '../../../common/field.ts';
import type { JsonRecord, KubeObject, Labels } from '../../../common/object.ts';
import { childOf } from '../../model/children.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { GATEWAY_API_VERSION, isOrWasInView, parentFor } from './gateway-parents.ts';
import { type Generation, generates, stoppedBy } from './generation.ts';
import { type IngressPath, type IngressRule, portNumberOf, readIngressSpec } from './ingress.ts';
import { ingressFaults } from './ingress-validation.ts';
import { Label } from './names.ts';
import { controlledBy } from './ownership.ts';

/** A rule gets none while its Gateway is out of view and none was made before. It is then traced from the spec. */
export function generateHttpRoutes(snapshot: Snapshot, ingress: KubeObject): Generation {
  const faults = ingressFaults(ingress);
  if (faults.length > 0) return stoppedBy(...faults);
  const made = controlledBy(snapshot, ingress, Kind.HttpRoute);
  return generates(
    readIngressSpec(ingress).rules.flatMap((rule) => {
      const name = rule.hosts.toSorted((a, b) => b.length - a.length)[0] ?? '';
      const earlier = made.find(({ metadata }) => metadata.name === name);
      const parent = parentFor(snapshot, rule.visibility);
      const isTraceable = parent && (made.length > 0 || isOrWasInView(snapshot, parent));
      const parentRefs = isTraceable ? [parent] : earlier && Field.of(earlier, 'spec', 'parentRefs').value;
      return name && parentRefs ? httpRouteOf(ingress, rule, name, parentRefs) : [];
    }),
  );
}

/** Apart from its caller, whose Snapshot `originOf` would keep alive. */
function httpRouteOf(ingress: KubeObject, rule: IngressRule, name: string, parentRefs: unknown): KubeObject {
  return childOf(ingress, {
    apiVersion: GATEWAY_API_VERSION,
    kind: 'HTTPRoute',
    name,
    labels: { [Label.visibility]: rule.visibility === 'ClusterLocal' ? 'cluster-local' : '' },
    spec: { parentRefs, hostnames: rule.hosts, rules: rule.paths.map(ruleOf) },
    originOf: ([, key, index]) => ((key === 'rules' && rule.paths[Number(index)]) || rule).field.path,
  });
}

function ruleOf({ path, headers, splits, appendHeaders, rewriteHost }: IngressPath): JsonRecord {
  return {
    matches: [{ path: { type: 'PathPrefix', value: path || '/' }, headers: pairsOf(headers) }],
    filters: [
      ...setting(appendHeaders),
      ...(rewriteHost ? [{ type: 'URLRewrite', urlRewrite: { hostname: rewriteHost } }] : []),
    ],
    backendRefs: splits.map((split) => ({
      name: split.serviceName,
      port: portNumberOf(split),
      weight: split.percent,
      filters: setting(split.appendHeaders),
    })),
  };
}

function setting(headers: Labels): JsonRecord[] {
  const set = pairsOf(headers);
  return set.length > 0 ? [{ type: 'RequestHeaderModifier', requestHeaderModifier: { set } }] : [];
}

function pairsOf(headers: Labels): JsonRecord[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}
