import { type Catalogue, reporterFor } from '../../../../model/findings.ts';

export const envoyCatalogue = {
  'envoy-gateway/invalid-filter': {
    severity: 'ERROR',
    title: 'A filter cannot be built',
    explanation:
      'The rule answers 500, and the next rule is not tried. The causes are a filter that is missing or of another kind, a pattern that is not RE2, two rewrites of the path or of the host, a mirror that cannot be used, and `ExternalAuth`. A redirect or a rewrite of the path on one backend costs that backend’s share.',
  },
  'envoy-gateway/configuration-frozen': {
    severity: 'ERROR',
    title: 'The proxy keeps its old configuration',
    explanation:
      'An empty `substitution` stops all updates for the Gateway. Two plain listeners of one port that both get routes for one hostname stop them for that port. The proxy goes on serving what it had, so later changes seem to do nothing.',
  },
  'envoy-gateway/invalid-policy': {
    severity: 'ERROR',
    title: 'A policy cannot be built',
    explanation:
      'Every rule that it applies to answers 500. If it is an `extAuth` with `failOpen` whose Service cannot be used, requests get through with no login instead. A `basicAuth` Secret needs the key `.htpasswd` and `{SHA}` hashes.',
  },
  'envoy-gateway/policy-not-applied': {
    severity: 'WARNING',
    title: 'A policy does not apply to its target',
    explanation:
      'The target or its section does not exist, Envoy Gateway ignores the policy there, or an older policy of the same kind holds it. A named target must be in the policy’s own namespace.',
  },
  'envoy-gateway/guard-overridden': {
    severity: 'WARNING',
    title: 'A policy removes a broader one’s guard',
    explanation:
      'Only the most specific policy of a kind applies, so one with only `cors` removes the Gateway’s login. Set `mergeType` on a route’s SecurityPolicy, or repeat the guard. If the route is meant to be open, say so with `authorization: {defaultAction: Allow}`.',
  },
  'envoy-gateway/substitution-group': {
    severity: 'WARNING',
    title: 'A substitution does not get its group',
    explanation:
      'Groups are written `\\1`, and `$1` is plain text. With a group that the pattern lacks, nothing is rewritten.',
  },
  'envoy-gateway/prefix-rewrite-joins': {
    severity: 'WARNING',
    title: 'A rewrite of the prefix / loses a slash',
    explanation:
      'Envoy Gateway replaces that very slash, so with `/site` the path `/about` becomes `/siteabout`. Use an HTTPRouteFilter that replaces `^/` with `/site/`.',
  },
  'envoy-gateway/callback-not-routed': {
    severity: 'WARNING',
    title: 'A login has no way back',
    explanation:
      'The provider sends the browser to `/oauth2/callback`, or to the path of `redirectURL`. No login can finish unless a rule under the same policy matches that path.',
  },
} satisfies Catalogue;

export const report = reporterFor(envoyCatalogue);
