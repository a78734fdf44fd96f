// What net-gateway-api makes of a Knative Ingress:
// https://github.com/knative-extensions/net-gateway-api/blob/d72e55a/pkg/reconciler/ingress/resources/httproute.go
import { Field } from '../../../common/field.ts';
import type { JsonRecord, KubeObject, Labels } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { readEmbedded } from './config.ts';
import { childOf, type Generation, generates, isObstacle, stoppedBy } from './generation.ts';
import { type IngressPath, type IngressRule, portNumberOf, readIngressSpec } from './ingress.ts';
import { ingressFaults } from './ingress-validation.ts';
import { readConfigMap } from './installation.ts';
import { Label } from './names.ts';
import { controlledBy } from './ownership.ts';

/** Only in the place of HTTPRoutes that it has made already. An Ingress with none is traced from its own spec. */
export function generateHttpRoutes(snapshot: Snapshot, ingress: KubeObject): Generation {
  const faults = ingressFaults(ingress);
  if (faults.length > 0) return stoppedBy(...faults);
  const made = controlledBy(snapshot, ingress, Kind.HttpRoute);
  return generates(
    (made.length > 0 ? readIngressSpec(ingress).rules : []).flatMap((rule) => {
      const name = rule.hosts.toSorted((a, b) => b.length - a.length)[0] ?? '';
      const earlier = made.find(({ metadata }) => metadata.name === name);
      const parentRefs =
        configuredParents(snapshot, rule) ?? (earlier && Field.of(earlier, 'spec', 'parentRefs').value);
      if (!parentRefs) return [];
      return childOf(ingress, {
        apiVersion: 'gateway.networking.k8s.io/v1',
        kind: 'HTTPRoute',
        name,
        labels: { [Label.visibility]: rule.visibility === 'ClusterLocal' ? 'cluster-local' : '' },
        spec: { parentRefs, hostnames: rule.hosts, rules: rule.paths.map(ruleOf) },
        originOf: ([, key, index]) => ((key === 'rules' && rule.paths[Number(index)]) || rule).field.path,
      });
    }),
  );
}

function configuredParents(snapshot: Snapshot, { visibility }: IngressRule): JsonRecord[] | undefined {
  const config = readConfigMap(snapshot, 'config-gateway');
  const entry = isObstacle(config)
    ? undefined
    : config.data?.at(visibility === 'ClusterLocal' ? 'local-gateways' : 'external-gateways');
  const list = entry && readEmbedded(entry);
  const [namespace, name] =
    (entry && list && !isObstacle(list) && entry.holding(list.value).at(0, 'gateway').text()?.split('/')) || [];
  return name ? [{ namespace, name }] : undefined;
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
