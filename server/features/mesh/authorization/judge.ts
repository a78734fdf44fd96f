// One proxy's decision: CUSTOM, then the token, then DENY, then ALLOW. The first refusal ends the request.
import { Field } from '../../../../common/field.ts';
import type { BoundPolicy, Enforcer } from './enforcer.ts';
import { ABSENT, both, type Doubt, type Guess, isDoubt, NO_GUESS, not, open, some, type Truth } from './facts.ts';
import { type Connection, type Message, openToken } from './message.ts';
import { fitsText } from './patterns.ts';
import type { Rule, TokenRule } from './policy.ts';
import type { Provider } from './providers.ts';
import { ruleHolds, type Seen, testHolds } from './rules.ts';
import { checkToken, openCheck, type TokenCheck } from './tokens.ts';

export interface Refusal {
  readonly type: 'PROVIDER' | 'NO_TOKEN' | 'ISSUER' | 'AUDIENCE' | 'DENY' | 'NO_ALLOW';
  /** The rule or, where no rule allows the request, the nearest ALLOW policy. */
  readonly origin: Field;
  /** Set where it may not come about. */
  readonly doubt: Doubt | undefined;
}

export interface Verdict {
  /** The one that is certain, or else all that may be. */
  readonly refusals: readonly Refusal[];
  readonly asked?: { readonly provider: Provider; readonly origin: Field; readonly doubt: Doubt | undefined };
  readonly acceptedBy?: TokenRule | undefined;
  readonly admittedBy?: Rule | undefined;
  /** The request as the policies saw it. Its message is what the proxy passes on. */
  readonly seen: Seen;
}

interface Hit {
  readonly policy: BoundPolicy;
  readonly rule: Rule;
  readonly truth: true | Doubt;
}

export function certainRefusal({ refusals: [first] }: Verdict): Refusal | undefined {
  return first?.doubt ? undefined : first;
}

/** With no message, the port is not HTTP. */
export function judge(
  enforcer: Enforcer,
  connection: Connection,
  message: Message | undefined,
  guess: Guess = NO_GUESS,
): Verdict {
  const { policies, trustDomains } = enforcer;
  const settled = (doubt: Doubt | undefined): Truth => (doubt ? guess(doubt, '') : true);
  const isEnforced = settled(enforcer.doubt);
  let verdict: Verdict = { refusals: [], seen: { connection, message, claim: () => ABSENT, trustDomains } };
  if (!isEnforced) return verdict;

  const rulesOf = (policy: BoundPolicy): readonly Rule[] => (message ? policy.rules : policy.tcpRules);
  const holds = (rule: Rule): Truth => ruleHolds(rule, (test) => testHolds(test, verdict.seen, guess));
  const doubtIn = (truth: Truth): Doubt | undefined => [both(truth, () => isEnforced)].find(isDoubt);

  /** The first rule that is sure to match, or else the first that may. */
  function firstHit(among: readonly BoundPolicy[]): Hit | undefined {
    let possible: Hit | undefined;
    for (const policy of among) {
      for (const rule of rulesOf(policy)) {
        const truth = both(holds(rule), () => settled(policy.doubt));
        if (truth === true) return { policy, rule, truth };
        if (truth) possible ??= { policy, rule, truth };
      }
    }
    return possible;
  }

  /** Notes a refusal, and says whether it ends the request. */
  function refuses(type: Refusal['type'], origin: Field | undefined, truth: Truth | undefined): boolean {
    if (!origin || !truth) return false;
    const refusal = { type, origin, doubt: doubtIn(truth) };
    verdict = { ...verdict, refusals: refusal.doubt ? [...verdict.refusals, refusal] : [refusal] };
    return truth === true;
  }

  const broken = firstHit(policies.filter(({ asks }) => asks?.fault));
  if (refuses('PROVIDER', broken?.rule.field, broken?.truth)) return verdict;
  const custom = firstHit(
    policies.filter(({ asks }) => asks && !asks.fault && !asks.isSkipped && (message || asks.isGrpc)),
  );
  const provider = custom?.policy.asks;
  if (custom && provider) {
    verdict = { ...verdict, asked: { provider, origin: custom.rule.field, doubt: doubtIn(custom.truth) } };
  }

  if (message) {
    const check = tokenCheckAt(enforcer, provider ? afterProvider(provider, message) : message);
    const seen = { ...verdict.seen, claim: check.claim, message: check.message };
    verdict = { ...verdict, acceptedBy: check.accepted, seen };
    if (check.fault && refuses(check.fault.type, check.fault.rule.field, settled(enforcer.tokenDoubt))) return verdict;
  }

  const denial = firstHit(policies.filter(({ action }) => action === 'DENY'));
  if (refuses('DENY', denial?.rule.field, denial?.truth)) return verdict;

  const allows = policies.filter(({ action }) => action === 'ALLOW');
  const admission = firstHit(allows);
  if (admission?.truth === true) return { ...verdict, admittedBy: admission.rule };
  const isClosed = some(allows, (policy) => both(settled(policy.doubt), () => not(some(rulesOf(policy), holds))));
  const nearest = admission?.policy ?? allows.find(({ rules }) => rules.length > 0) ?? allows[0];
  const isRefused = both(isClosed, () => admission?.truth ?? settled(enforcer.unread));
  refuses('NO_ALLOW', nearest && Field.of(nearest.object, 'spec'), isRefused);
  return verdict;
}

/** Where a RequestAuthentication may not bind the proxy, a token that it would accept may not count. */
function tokenCheckAt({ tokenRules, tokenDoubt }: Enforcer, message: Message): TokenCheck {
  const check = checkToken(tokenRules, message);
  return tokenDoubt && check.accepted ? openCheck(tokenRules, message, tokenDoubt) : check;
}

/** A provider that may set `Authorization` can supply the token, as oauth2-proxy does. */
function afterProvider({ name, sets }: Provider, message: Message): Message {
  const doubt: Doubt = { status: 'CONDITIONAL', about: `the headers that the provider ${name} sets` };
  const isSet = (header: string): boolean => sets === 'ANY' || sets.some((pattern) => fitsText(pattern, header));
  return {
    ...message,
    header: (header) => (isSet(header) ? open(doubt) : message.header(header)),
    token: isSet('authorization') ? openToken(doubt) : message.token,
  };
}
