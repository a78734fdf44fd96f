import { valueAt } from '../../../../common/field.ts';
import type { JsonRecord } from '../../../../common/object.ts';
import { ABSENT, type Doubt, type Fact, isDoubt, isPresent, known, open, type Truth } from './facts.ts';

export interface Token {
  readonly isSent: () => Truth;
  /** The texts of a claim, which is one text or a list. */
  readonly claim: (path: readonly string[]) => Fact;
  /** A claim as a proxy writes it into a header. */
  readonly asHeader: (path: readonly string[]) => Fact;
}

/** An HTTP request at one point of its way. */
export interface Message {
  /** With any port. */
  readonly host: Fact;
  readonly method: Fact;
  readonly path: Fact;
  /** By its name in lower case. */
  readonly header: (name: string) => Fact;
  readonly token: Token;
}

/** What a proxy can tell without reading HTTP. */
export interface Connection {
  /** Only Istio's mutual TLS gives the caller one. */
  readonly hasIdentity: () => Truth;
  /** `TRUSTDOMAIN/ns/NAMESPACE/sa/ACCOUNT`. */
  readonly identity: Fact;
  readonly peer: Fact;
  /** The client's address, as far as the proxy believes `X-Forwarded-For`. */
  readonly remote: Fact;
  /** The port and address of the proxy's own pod. */
  readonly port: Fact;
  readonly address: Fact;
  readonly sni: Fact;
}

export const NO_TOKEN: Token = { isSent: () => false, claim: () => ABSENT, asHeader: () => ABSENT };

export function tokenWith(claims: JsonRecord): Token {
  return {
    isSent: () => true,
    claim: (path) => (fits) => [valueAt(claims, path)].flat().some((it) => typeof it === 'string' && fits(it)),
    asHeader: (path) => {
      const value = valueAt(claims, path) ?? undefined;
      if (value === undefined) return ABSENT;
      return known(typeof value === 'object' ? Buffer.from(JSON.stringify(value)).toString('base64') : `${value}`);
    },
  };
}

export function openToken(doubt: Doubt): Token {
  return { isSent: () => doubt, claim: () => open(doubt), asHeader: () => open(doubt) };
}

export function openMessage(doubt: Doubt): Message {
  const fact = open(doubt);
  return { host: fact, method: fact, path: fact, header: () => fact, token: openToken(doubt) };
}

/** A token travels in `Authorization`, so whatever replaces that header takes the token with it. */
export function withHeader(message: Message, name: string, value: Fact): Message {
  return {
    ...message,
    header: (asked) => (asked === name ? value : message.header(asked)),
    token: name === 'authorization' ? NO_TOKEN : message.token,
  };
}

/** As a policy sees it: a token that is given by its claims is a header too. */
export function headerOf({ header, token }: Message, name: string): Fact {
  if (name !== 'authorization' || isPresent(header(name)) !== false) return header(name);
  const isSent = token.isSent();
  return isDoubt(isSent) ? open(isSent) : known(isSent ? 'Bearer token' : undefined);
}

export function identityOf(trustDomain: string, namespace: string, account: string): string {
  return `${trustDomain}/ns/${namespace}/sa/${account}`;
}

export function partsOfIdentity(identity: string): { trustDomain: string; namespace: string; account: string } {
  const [trustDomain = '', , namespace = '', , account = ''] = identity.split('/');
  return { trustDomain, namespace, account };
}
