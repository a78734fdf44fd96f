import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, namespaceOf } from '../../../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { gatewayOf, gatewaysOf } from '../gateway-api/gateways.ts';
import { readHttpRoute } from '../gateway-api/http-route.ts';
import { referencesOf } from '../gateway-api/policies.ts';
import { routeFiltersAt } from './filters.ts';
import { CLIENT_TRAFFIC_POLICY, ENVOY_PROXY, HTTP_ROUTE_FILTER, isEnvoys, SECURITY_POLICY } from './kinds.ts';
import { LOGINS } from './security.ts';
import { targetsOf, waysThrough } from './targets.ts';

const TARGETS = 'spec.targetRef|targetRefs|targetSelectors';

export const envoyClaims: readonly Claim[] = [
  {
    kinds: [SECURITY_POLICY],
    analysed: [TARGETS, 'spec.mergeType|authorization|cors'],
    withWhole: [`spec.${LOGINS.join('|')}`],
    doubt: (edit, comparison) => lacksRoutes(edit, comparison) ?? hasOptionalToken(edit),
  },
  {
    kinds: [CLIENT_TRAFFIC_POLICY],
    analysed: ['spec.tls.clientValidation.mode|optional'],
    withWhole: [TARGETS, 'spec.tls.clientValidation'],
    doubt: (edit, comparison) => lacksRoutes(edit, comparison) ?? mayDisplaceSettings(edit, comparison),
  },
  { kinds: [HTTP_ROUTE_FILTER], analysed: ['spec'], doubt: isUnused },
  {
    kinds: [ENVOY_PROXY],
    harmless: ['spec.logging', 'spec.provider.kubernetes.*.container.image|imageRepository|resources'],
  },
];

/** What it is attached to may come from a chart, or from another repository. */
function lacksRoutes(edit: Edit, { before, after }: Comparison): string | undefined {
  const hasRoutes = (snapshot: Snapshot, reference: Field): boolean =>
    targetsOf(snapshot, reference).some((target) =>
      waysThrough(snapshot, target).some(({ listener }) => isEnvoys(snapshot, gatewayOf(listener.gateway))),
    );
  const references = versionsOf(edit).flatMap(referencesOf);
  return references.every((reference) => hasRoutes(before, reference) || hasRoutes(after, reference))
    ? undefined
    : 'one of its targets has no route in view that Envoy Gateway serves, so those requests were not compared';
}

/** It guards nothing, so it is in no table, yet a request with a token that it does not accept is refused. */
function hasOptionalToken(edit: Edit): string | undefined {
  return versionsOf(edit).some((policy) => Field.of(policy, 'spec', 'jwt', 'optional').boolean())
    ? 'which optional tokens it accepts is not compared'
    : undefined;
}

/** One policy takes another's place whole, with all that is not compared of it. */
function mayDisplaceSettings(edit: Edit, { after }: Comparison): string | undefined {
  const [policy, newer] = versionsOf(edit) as [KubeObject, KubeObject?];
  const other = after.list(CLIENT_TRAFFIC_POLICY, namespaceOf(policy)).find((it) => keyOf(it) !== keyOf(policy));
  return other && !newer
    ? `where it takes the place of ${describeObject(other)}, only client certificates are compared`
    : undefined;
}

function isUnused(edit: Edit, { before, after }: Comparison): string | undefined {
  const isUsed = (snapshot: Snapshot, filter: KubeObject): boolean =>
    snapshot
      .list(Kind.HttpRoute, namespaceOf(filter))
      .filter((route) => gatewaysOf(snapshot, route).some((gateway) => isEnvoys(snapshot, gateway)))
      .flatMap(readHttpRoute)
      .flatMap(({ rule }) => [rule, ...rule.backendRefs])
      .some(({ origin }) => routeFiltersAt(snapshot, origin).some((it) => keyOf(it) === keyOf(filter)));
  return versionsOf(edit).some((filter) => isUsed(before, filter) || isUsed(after, filter))
    ? undefined
    : 'no route in view that Envoy Gateway serves uses it, so there were no requests to compare';
}
