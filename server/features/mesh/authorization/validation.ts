// What Istio's webhook, and the schemas of its CRDs, refuse in the three kinds of security.istio.io.

import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { didYouMean } from '../../../../common/text.ts';
import { Kind, kindIn } from '../../../model/kube/kinds.ts';
import { parseRange } from '../../bgp/address.ts';
import {
  all,
  anyText,
  atMostOne,
  flag,
  isSet,
  labels,
  list,
  mapOf,
  needs,
  needsAny,
  oneOf,
  type Refusal,
  type Rule,
  record,
  refuseIf,
  text,
} from '../admission-rules.ts';
import { isTemplate } from './patterns.ts';
import {
  type Attribute,
  DRY_RUN,
  isOfIdentity,
  isOfToken,
  policyOf,
  subjectOfKey,
  testsIn,
  testsOf,
  WHEN_KEYS,
} from './policy.ts';

const TARGET_KINDS: readonly KindId[] = [Kind.Gateway, Kind.GatewayClass, Kind.Service, Kind.ServiceEntry];

const isPort = (value: string): boolean => /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= 65_535;

function faultOf(attribute: Attribute, value: string): string | false {
  if (value === '') return 'is empty';
  switch (attribute) {
    case 'peer':
    case 'remote':
    case 'address':
      return !parseRange(value) && 'is no address or range';
    case 'port':
      return !isPort(value) && 'is no port number';
    case 'account':
      return !/^[^*/]+(\/[^*/]+)?$/.test(value) && 'is not NAMESPACE/NAME or NAME, with no star';
    case 'path':
      return templateFault(value);
    default:
      return false;
  }
}

function templateFault(path: string): string | false {
  const plain = path.split('/').filter((segment) => segment !== '{*}' && segment !== '{**}');
  if (plain.some((segment) => /[{}]/.test(segment))) return 'has braces that are not a whole segment {*} or {**}';
  if (/\{\*\*\}.*\{/.test(path)) return 'has an operator after {**}';
  return isTemplate(path) && plain.some((segment) => segment.includes('*')) && 'has a plain star beside an operator';
}

const valuesOf = (attribute: Attribute): Rule => list(text((value) => faultOf(attribute, value)));

function tests(place: 'source' | 'operation'): Rule {
  return record({}, (field) => {
    const found = testsIn(field, place);
    const notLists = field.entries().filter(([, it]) => isSet(it) && !Array.isArray(it.value));
    const has = (...attributes: Attribute[]): boolean => found.some(({ attribute }) => attributes.includes(attribute));
    return [
      ...notLists.flatMap(([, it]) => list(anyText)(it)),
      ...refuseIf(found.length + notLists.length === 0, field, 'sets nothing that Istio knows'),
      ...found.flatMap((test) => valuesOf(test.attribute)(test.field)),
      ...refuseIf(
        has('account') && has('principal', 'namespace'),
        field,
        'has serviceAccounts beside principals or namespaces',
      ),
    ];
  });
}

const knownKey = text(
  (key) =>
    !subjectOfKey(key) &&
    `is no key that Istio knows${didYouMean(key, WHEN_KEYS) && ` (${didYouMean(key, WHEN_KEYS).trim()})`}`,
);

const condition = record({ key: knownKey }, needs('key'), needsAny('values', 'notValues'), (field) => {
  const values = valuesOf(subjectOfKey(field.at('key').text() ?? '')?.attribute ?? 'filter');
  return record({ values, notValues: values })(field);
});

const rule = record({
  from: list(record({ source: tests('source') }, needs('source'))),
  to: list(record({ operation: tests('operation') }, needs('operation'))),
  when: list(condition),
});

const target = record({}, needs('kind', 'name'), (field) => [
  ...refuseIf(isSet(field.at('namespace')), field.at('namespace'), 'must not be set'),
  ...refuseIf(
    !TARGET_KINDS.includes(kindIn(field, '', '')),
    field,
    'must be a Gateway or GatewayClass of gateway.networking.k8s.io, a Service or a ServiceEntry',
  ),
]);

const selector = record({ matchLabels: labels });
const scope = record(
  { selector, targetRef: target, targetRefs: list(target) },
  atMostOne('selector', 'targetRef', 'targetRefs'),
);

function fitsAction(spec: Field): Refusal[] {
  const { action, rules, provider } = policyOf(spec.object);
  const dryRun = Field.of(spec.object, 'metadata', 'annotations', DRY_RUN);
  const isBoolean = /^([01tfTF]|true|True|TRUE|false|False|FALSE)$/.test(`${dryRun.value}`);
  const unavailable =
    action === 'CUSTOM' ? rules.flatMap(testsOf).filter((it) => isOfIdentity(it) || isOfToken(it)) : [];
  const needsRules = action === 'DENY' || action === 'CUSTOM';
  return [
    ...refuseIf(needsRules && rules.length === 0, spec.at('rules'), `is required with ${action}`),
    ...refuseIf(action === 'CUSTOM' && !provider, spec.at('provider', 'name'), 'is required with CUSTOM'),
    ...refuseIf(action !== 'CUSTOM' && spec.at('provider').exists, spec.at('provider'), 'goes only with CUSTOM'),
    ...unavailable.flatMap(({ field }) => refuseIf(true, field, 'cannot be used with CUSTOM')),
    ...refuseIf(dryRun.exists && !isBoolean, dryRun, 'must be true or false'),
    ...refuseIf(dryRun.exists && (action === 'CUSTOM' || action === 'AUDIT'), dryRun, 'goes only with ALLOW or DENY'),
  ];
}

const tokenRule = record(
  {
    issuer: anyText,
    audiences: list(text((value) => value === '' && 'is empty')),
    jwksUri: text((value) => value !== '' && !/^https?:\/\/[^\s/]+/.test(value) && 'is no http or https URL'),
    forwardOriginalToken: flag,
    fromHeaders: list(record({}, needs('name'))),
    outputClaimToHeaders: list(record({}, needs('header', 'claim'))),
  },
  needsAny('issuer', 'jwksUri', 'jwks_uri'),
  atMostOne('jwksUri', 'jwks'),
);

const mode = record({ mode: oneOf('UNSET', 'DISABLE', 'PERMISSIVE', 'STRICT') });

const peerAuthentication = record(
  {
    selector,
    mtls: mode,
    portLevelMtls: mapOf((field, port) => [...refuseIf(!isPort(port), field, 'is no port number'), ...mode(field)]),
  },
  (spec) =>
    refuseIf(
      spec.at('portLevelMtls').exists && spec.at('selector', 'matchLabels').entries().length === 0,
      spec.at('portLevelMtls'),
      'needs a selector',
    ),
);

const SPECS: Readonly<Record<KindId, Rule>> = {
  [Kind.AuthorizationPolicy]: all(
    scope,
    record({ action: oneOf('ALLOW', 'DENY', 'AUDIT', 'CUSTOM'), rules: list(rule) }, fitsAction),
  ),
  [Kind.RequestAuthentication]: all(scope, record({ jwtRules: list(tokenRule) })),
  [Kind.PeerAuthentication]: peerAuthentication,
};

export const refusalsOfPolicy = perObject((policy: KubeObject): readonly Refusal[] => {
  const spec = Field.of(policy, 'spec');
  return (spec.exists && SPECS[kindIdOf(policy)]?.(spec)) || [];
});

export function isValid(policy: KubeObject): boolean {
  return refusalsOfPolicy(policy).length === 0;
}
