// What a proxy's RequestAuthentications do with a request's token.
import { ABSENT, both, type Doubt, type Fact, isDoubt, isPresent, open, some, type Truth } from './facts.ts';
import { type Message, NO_TOKEN, openToken, withHeader } from './message.ts';
import type { TokenRule } from './policy.ts';

export interface TokenCheck {
  /** Why the request is refused. */
  readonly fault?: { readonly type: 'NO_TOKEN' | 'ISSUER' | 'AUDIENCE'; readonly rule: TokenRule };
  /** The rule that accepted the token. */
  readonly accepted?: TokenRule;
  readonly claim: (path: readonly string[]) => Fact;
  /** As this proxy's policies, and later proxies, see it. */
  readonly message: Message;
}

const ALWAYS_SPLIT = ['scope', 'permission'];
const noClaims = (): Fact => ABSENT;

/** The rules are in the order in which they are tried. */
export function checkToken(rules: readonly TokenRule[], arriving: Message): TokenCheck {
  if (rules.length === 0) return { claim: noClaims, message: arriving };
  const { token } = arriving;
  // No client may bring the headers that are made from claims.
  const message = withOutputs(arriving, rules, noClaims);
  const unchecked = { claim: noClaims, message };
  const isSent = token.isSent();
  if (isDoubt(isSent)) return openCheck(rules, message, isSent);
  const usual = rules.find(({ isAtUsualPlace }) => isAtUsualPlace);
  const isBearer = (): boolean => arriving.header('authorization')((it) => it.startsWith('Bearer ')) === true;
  if (!(isSent || (usual && isBearer())) || isPreflight(arriving) === true) return unchecked;

  const ofIssuer = rules.filter(({ issuer }) => isSent && (!issuer || token.claim(['iss'])((it) => it === issuer)));
  const [first] = ofIssuer;
  if (!first) return usual ? { ...unchecked, fault: { type: isSent ? 'ISSUER' : 'NO_TOKEN', rule: usual } } : unchecked;
  const accepted = ofIssuer.find(
    ({ audiences }) =>
      audiences.length === 0 || token.claim(['aud'])((it) => audiences.some((own) => bare(own) === bare(it))),
  );
  if (!accepted) return { ...unchecked, fault: { type: 'AUDIENCE', rule: first } };

  const withClaims = withOutputs(message, [accepted], token.asHeader);
  const isSplit = (path: readonly string[]): boolean =>
    [...ALWAYS_SPLIT, ...accepted.spaceDelimited].includes(path.join('.'));
  return {
    accepted,
    claim: (path) =>
      isSplit(path) ? (fits) => token.claim(path)((it) => it.split(' ').some(fits)) : token.claim(path),
    message: accepted.forwards ? withClaims : withHeader(withClaims, 'authorization', ABSENT),
  };
}

/** For a token that may or may not be there, and may say anything. */
export function openCheck(rules: readonly TokenRule[], message: Message, doubt: Doubt): TokenCheck {
  const claim = (): Fact => open(doubt);
  const token = rules.some(({ forwards }) => forwards) ? openToken(doubt) : NO_TOKEN;
  return { claim, message: { ...withHeader(withOutputs(message, rules, claim), 'authorization', ABSENT), token } };
}

function withOutputs(message: Message, rules: readonly TokenRule[], claimAt: TokenCheck['claim']): Message {
  return rules
    .flatMap(({ outputs }) => outputs)
    .reduce((edited, { header, claim }) => withHeader(edited, header, claimAt(claim)), message);
}

function isPreflight({ method, header }: Message): Truth {
  const lacksHeader = some(['origin', 'access-control-request-method'], (name) => isPresent(header(name)) !== true);
  return both(!lacksHeader, () => method((it) => it === 'OPTIONS'));
}

function bare(audience: string): string {
  return audience.replace(/^https?:\/\//, '').replace(/\/$/, '');
}
