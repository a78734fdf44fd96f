import { groupBy } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { canonicalJson, sameJson } from '../../../../common/json.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { type Claim, type Edit, versionsOf } from '../../../model/claim.ts';
import type { Comparison } from '../../../model/effect.ts';
import { covers } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { selectorOfPolicy, targetedGateways, targetsOf, validPoliciesIn } from '../../mesh/authorization/binding.ts';
import { fitsText } from '../../mesh/authorization/patterns.ts';
import { DRY_RUN, policyOf, type Rule, testsOf } from '../../mesh/authorization/policy.ts';
import { termsOf } from '../../mesh/authorization/terms.ts';
import { allHosts } from '../../routes/lookup/served-hosts.ts';
import { hostIn } from '../../routes/request.ts';
import { blindSpotOfSidecar } from './sidecar-effect.ts';
import { allSites, isInRoot, proxiesOf, sitesOf } from './sites.ts';

const SCOPE = 'spec.selector|targetRef|targetRefs';

export const authorizationClaims: readonly Claim[] = [
  {
    kinds: [Kind.AuthorizationPolicy],
    analysed: [SCOPE, 'spec.action|provider|rules', `metadata.annotations[${DRY_RUN}]`],
    doubt: (edit, comparison) => (isRestated(edit, comparison) ? undefined : blindSpotOf(edit, comparison)),
  },
  {
    kinds: [Kind.RequestAuthentication],
    analysed: [SCOPE, 'spec.jwtRules.*.issuer|audiences|forwardOriginalToken'],
    harmless: ['spec.jwtRules.*.timeout'],
    withWhole: ['spec.jwtRules.*.jwksUri|jwks_uri|jwks|from*|output*|spaceDelimitedClaims'],
    doubt: blindSpotOf,
    advice: {
      'spec.jwtRules.*.jwksUri|jwks_uri|jwks': 'Check that these are the keys with which the issuer signs.',
      'spec.jwtRules.*.from*': 'Check that clients send their tokens there.',
    },
  },
  {
    kinds: [Kind.PeerAuthentication],
    analysed: ['spec.selector|mtls|portLevelMtls'],
    doubt: blindSpotOfModes,
  },
  {
    kinds: [Kind.Sidecar],
    analysed: ['spec.egress.*.hosts'],
    withWhole: ['spec.workloadSelector'],
    doubt: blindSpotOfSidecar,
  },
];

function blindSpotOfModes(edit: Edit, { before, after }: Comparison): string | undefined {
  const at = (snapshot: Snapshot, policy: KubeObject | undefined): string | undefined => {
    if (!policy) return undefined;
    const sites = sitesOf(snapshot, policy);
    if (sites.some(({ proxy }) => proxy === 'AMBIENT')) return 'ambient mode and waypoints are not modelled';
    // A caller decides as much as a server does.
    const unsure = allSites(snapshot).find(({ proxy }) => proxy === 'UNKNOWN');
    if (unsure)
      return `whether ${describeObject(unsure.owner)} has a sidecar depends on its Namespace, which is not in view`;
    if (!sites.some(({ proxy }) => proxy === 'SIDECAR'))
      return 'it binds no sidecar in view, so no request was compared';
    const scope = isInRoot(snapshot, policy) ? undefined : namespaceOf(policy);
    if (snapshot.list(Kind.KnativeService, scope).length > 0)
      return 'the calls to Knative’s Revisions were not compared';
    // This turns mutual TLS off in the callers, even towards pods that keep a mode of their own.
    return Field.of(policy, 'spec', 'mtls', 'mode').text() === 'DISABLE' &&
      Object.keys(selectorOfPolicy(policy)).length === 0
      ? 'what callers send under DISABLE was compared only for those in view'
      : undefined;
  };
  return at(after, edit.after) ?? at(before, edit.before);
}

/** Whether the policies of each selector say between them what they did, so that it does not matter whom they bind. */
function isRestated(edit: Edit, { before, after }: Comparison): boolean {
  const scopeOf = (policy: KubeObject): string =>
    canonicalJson([selectorOfPolicy(policy), targetsOf(policy).map(({ value }) => value)]);
  const termsBeside = (snapshot: Snapshot, policy: KubeObject): string[] => {
    const byScope = groupBy(validPoliciesIn(snapshot, Kind.AuthorizationPolicy, namespaceOf(policy)), scopeOf);
    return sortedUnique((byScope.get(scopeOf(policy)) ?? []).flatMap((it) => termsOf(policyOf(it))));
  };
  return versionsOf(edit).every((policy) => sameJson(termsBeside(before, policy), termsBeside(after, policy)));
}

function blindSpotOf(edit: Edit, { before, after }: Comparison): string | undefined {
  const rulesOf = (policy: KubeObject | undefined): readonly Rule[] =>
    policy && kindIdOf(policy) === Kind.AuthorizationPolicy ? policyOf(policy).rules : [];
  const at = (
    snapshot: Snapshot,
    policy: KubeObject | undefined,
    other: KubeObject | undefined,
  ): string | undefined => {
    const kept = new Set(rulesOf(other).map(({ field }) => canonicalJson(field.value)));
    const changed = rulesOf(policy).filter(({ field }) => !kept.has(canonicalJson(field.value)));
    return policy && (whyNotCompared(snapshot, policy) ?? unseenRequests(snapshot, policy, changed));
  };
  return at(after, edit.after, edit.before) ?? at(before, edit.before, edit.after);
}

/** Plans compare the requests that go by a route or to a Service. This says why those are not all that a policy judges. */
export function whyNotCompared(snapshot: Snapshot, policy: KubeObject): string | undefined {
  const sites = sitesOf(snapshot, policy);
  if (targetsOf(policy).length > targetedGateways(policy).length || sites.some(({ proxy }) => proxy === 'AMBIENT'))
    return 'ambient mode and waypoints are not modelled';
  const proxies = proxiesOf(snapshot, policy);
  if (proxies.length === 0) return 'it binds no gateway or sidecar in view, so no request was compared';
  const unsure = proxies.find(({ proxy }) => proxy === 'UNKNOWN');
  if (unsure)
    return `whether ${describeObject(unsure.owner)} has a sidecar depends on its Namespace, which is not in view`;
  const isReached = ({ proxy, ports }: (typeof proxies)[number]): boolean =>
    proxy === 'GATEWAY' ? allHosts(snapshot).length > 0 : ports.length > 0;
  return proxies.some(isReached)
    ? undefined
    : 'no route or Service in view leads to its pods, so no request was compared';
}

function unseenRequests(snapshot: Snapshot, policy: KubeObject, rules: readonly Rule[]): string | undefined {
  const proxies = proxiesOf(snapshot, policy);
  const valuesOf = (wanted: string): string[] =>
    rules.flatMap(testsOf).flatMap(({ attribute, values }) => (attribute === wanted ? values : []));
  const isLedTo = (value: string): boolean =>
    proxies.some(({ pod, ports }) => !pod || ports.some(({ port }) => `${port}` === value));
  const port = valuesOf('port').find((it) => !isLedTo(it));
  if (port) return `no Service leads to its port ${port}, so calls to that were not compared`;
  const isRouted = (value: string): boolean => {
    const pattern = hostIn(value.replace(/:\*$/, ''));
    return allHosts(snapshot).some((host) => fitsText(pattern, host) || covers(host, pattern));
  };
  const host = proxies.some(({ proxy }) => proxy === 'GATEWAY') && valuesOf('host').find((it) => !isRouted(it));
  return host ? `no route in view serves its host ${host}, so requests for that were not compared` : undefined;
}
