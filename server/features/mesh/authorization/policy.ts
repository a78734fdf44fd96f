// AuthorizationPolicies and RequestAuthentications, read into the form in which they are judged.
import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KubeObject, namespaceOf } from '../../../../common/object.ts';

/** What a test looks at, by its field in a source, its field in an operation, and its key under `when`. */
const ATTRIBUTES = {
  principal: { source: 'principals', when: 'source.principal' },
  namespace: { source: 'namespaces', when: 'source.namespace' },
  account: { source: 'serviceAccounts', when: 'source.serviceAccount' },
  trustDomain: { source: 'trustDomains', when: 'source.trustDomain' },
  peer: { source: 'ipBlocks', when: 'source.ip' },
  remote: { source: 'remoteIpBlocks', when: 'remote.ip' },
  requestPrincipal: { source: 'requestPrincipals', when: 'request.auth.principal' },
  port: { operation: 'ports', when: 'destination.port' },
  host: { operation: 'hosts' },
  method: { operation: 'methods' },
  path: { operation: 'paths' },
  address: { when: 'destination.ip' },
  sni: { when: 'connection.sni' },
  header: {},
  claim: {},
  /** Metadata of one of Envoy's own filters. */
  filter: {},
} as const satisfies Record<string, Names>;

interface Names {
  readonly source?: string;
  readonly operation?: string;
  readonly when?: string;
}

export type Attribute = keyof typeof ATTRIBUTES;
export type Action = 'ALLOW' | 'DENY' | 'CUSTOM' | 'AUDIT';

/** One list of a rule. It holds if any of its values matches or, if it is negated, none. */
export interface Test {
  readonly field: Field;
  readonly attribute: Attribute;
  /** A header's name, or the path to a claim. */
  readonly key: readonly string[];
  readonly values: readonly string[];
  readonly negated: boolean;
}

/** It needs any one of `from`, any one of `to`, and all of `when`. Neither of the first two is ever empty. */
export interface Rule {
  readonly field: Field;
  readonly from: readonly (readonly Test[])[];
  readonly to: readonly (readonly Test[])[];
  readonly when: readonly Test[];
}

export interface Policy {
  readonly object: KubeObject;
  readonly action: Action;
  /** False for AUDIT and for a dry run. */
  readonly decides: boolean;
  readonly provider: string | undefined;
  readonly rules: readonly Rule[];
  /** What is left of them on a port that is not HTTP. */
  readonly tcpRules: readonly Rule[];
}

export interface TokenRule {
  readonly field: Field;
  /** Undefined takes any. */
  readonly issuer: string | undefined;
  readonly audiences: readonly string[];
  readonly forwards: boolean;
  /** Whether it looks for the token in `Authorization`. */
  readonly isAtUsualPlace: boolean;
  readonly outputs: readonly { readonly header: string; readonly claim: readonly string[] }[];
  readonly spaceDelimited: readonly string[];
}

export const DRY_RUN = 'istio.io/dry-run';

const IDENTITY: readonly Attribute[] = ['principal', 'namespace', 'account', 'trustDomain'];
const TOKEN: readonly Attribute[] = ['requestPrincipal', 'claim'];
const HTTP: readonly Attribute[] = [...TOKEN, 'host', 'method', 'path', 'header'];

export const isOfIdentity = ({ attribute }: Test): boolean => IDENTITY.includes(attribute);
export const isOfToken = ({ attribute }: Test): boolean => TOKEN.includes(attribute);
export const isOfClientAddress = ({ attribute }: Test): boolean => attribute === 'peer' || attribute === 'remote';
export const needsHttp = ({ attribute }: Test): boolean => HTTP.includes(attribute);

export const testsOf = perObject(({ from, to, when }: Rule): readonly Test[] => [...from, ...to, when].flat());

export const policyOf = perObject((object: KubeObject): Policy => {
  const spec = Field.of(object, 'spec');
  const action = (spec.at('action').text() ?? 'ALLOW') as Action;
  const rules = spec.at('rules').items().map(readRule);
  const isDryRun = /^(1|t|T|true|True|TRUE)$/.test(object.metadata.annotations?.[DRY_RUN] ?? '');
  return {
    object,
    action,
    decides: action !== 'AUDIT' && !isDryRun,
    provider: spec.at('provider', 'name').text(),
    rules,
    // Both ways err towards refusing.
    tcpRules: action === 'ALLOW' ? rules.filter((it) => !testsOf(it).some(needsHttp)) : rules.map(withoutHttp),
  };
});

export const tokenRulesOf = perObject((object: KubeObject): readonly TokenRule[] =>
  Field.of(object, 'spec', 'jwtRules')
    .items()
    .map((field) => {
      const places = ['fromHeaders', 'fromParams', 'fromCookies'].flatMap((key) => field.at(key).items());
      return {
        field,
        issuer: field.at('issuer').text() || undefined,
        audiences: field.at('audiences').texts(),
        forwards: field.at('forwardOriginalToken').boolean() === true,
        isAtUsualPlace: places.length === 0 || places.some((it) => /^authorization$/i.test(it.at('name').text() ?? '')),
        outputs: field
          .at('outputClaimToHeaders')
          .items()
          .map((it) => ({
            header: it.at('header').text()?.toLowerCase() ?? '',
            claim: it.at('claim').text()?.split('.') ?? [],
          })),
        spaceDelimited: field.at('spaceDelimitedClaims').texts(),
      };
    }),
);

function readRule(field: Field): Rule {
  const choices = (list: string, place: 'source' | 'operation'): Test[][] => {
    const items = field.at(list).items();
    return items.length > 0 ? items.map((item) => testsIn(item.at(place), place)) : [[]];
  };
  const when = field
    .at('when')
    .items()
    .flatMap((condition) => {
      const subject = subjectOfKey(condition.at('key').text() ?? '');
      return subject ? testsOn(subject, condition.at('values'), condition.at('notValues')) : [];
    });
  return { field, from: choices('from', 'source'), to: choices('to', 'operation'), when };
}

type Subject = Pick<Test, 'attribute' | 'key'>;

const NAMES = Object.entries(ATTRIBUTES) as [Attribute, Names][];

export const WHEN_KEYS: readonly string[] = NAMES.flatMap(([, { when }]) => when ?? []);

export function testsIn(field: Field, place: 'source' | 'operation'): Test[] {
  return NAMES.flatMap(([attribute, { [place]: name }]) => {
    const negation = name && `not${name[0]?.toUpperCase()}${name.slice(1)}`;
    return name && negation ? testsOn({ attribute, key: [] }, field.at(name), field.at(negation)) : [];
  });
}

/** Undefined for a key that Istio does not know. */
export function subjectOfKey(key: string): Subject | undefined {
  const [plain] = NAMES.find(([, { when }]) => when === key) ?? [];
  if (plain) return { attribute: plain, key: [] };
  if (key === 'request.auth.audiences') return { attribute: 'claim', key: ['aud'] };
  if (key === 'request.auth.presenter') return { attribute: 'claim', key: ['azp'] };
  const claim = /^request\.auth\.claims\[(.+)\]$/.exec(key)?.[1];
  if (claim) return { attribute: 'claim', key: claim.split('][') };
  const header = /^request\.headers\[(.+)\]$/.exec(key)?.[1]?.toLowerCase();
  if (header === 'host' || header === ':authority') return { attribute: 'host', key: [] };
  if (header === ':method' || header === ':path') return { attribute: header === ':path' ? 'path' : 'method', key: [] };
  if (header) return { attribute: 'header', key: [header] };
  return key.startsWith('experimental.envoy.filters.') ? { attribute: 'filter', key: [key] } : undefined;
}

function testsOn(subject: Subject, positive: Field, negative: Field): Test[] {
  const spelledOut = (value: string): string => {
    if (subject.attribute === 'host') return value.toLowerCase();
    return subject.attribute === 'account' && !value.includes('/') ? `${namespaceOf(positive.object)}/${value}` : value;
  };
  return [positive, negative]
    .filter((field) => field.items().length > 0)
    .map((field) => ({
      ...subject,
      field,
      values: field.items().map(({ value }) => spelledOut(`${value}`)),
      negated: field === negative,
    }));
}

function withoutHttp({ field, from, to, when }: Rule): Rule {
  const kept = (tests: readonly Test[]): Test[] => tests.filter((test) => !needsHttp(test));
  return { field, from: from.map(kept), to: to.map(kept), when: kept(when) };
}
