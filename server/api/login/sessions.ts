import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../../common/errors.ts';
import { digestOf } from '../../model/digest.ts';
import type { TeamCluster } from '../../stores/cluster/team/team-cluster.ts';
import type { Caller } from '../../stores/cluster/team/user.ts';
import { RateLimit } from '../http/rate-limit.ts';
import { FAILED_LOGIN_RATE } from '../limits.ts';
import type { Oidc, OidcGrant } from './oidc.ts';
import type { SealedCookie } from './sealed-cookie.ts';

type Proof = { readonly token: string } | { readonly grant: OidcGrant };

/** `endsAt` is in milliseconds since 1970, and no refresh moves it. */
export type Session = Proof & { readonly endsAt: number };

export interface Login {
  readonly caller: Caller;
  readonly warning?: string | undefined;
  /** Rejects once the token is revoked, or the session needs renewing. */
  confirm(): Promise<void>;
}

const SESSION_MS = 12 * 60 * 60_000;

/** Finds out who sent a request: from its bearer token, or else from its cookie. */
export class Sessions {
  readonly #cluster: TeamCluster;
  readonly #cookie: SealedCookie<Session>;
  readonly #oidc: Oidc | undefined;
  readonly #failures = new RateLimit(FAILED_LOGIN_RATE, 'failed logins');
  /** Tokens that have worked skip the limit on failures, since behind a proxy all clients share one address. */
  readonly #provenTokens = new LRUCache<string, true>({ max: 10_000 });

  constructor(cluster: TeamCluster, cookie: SealedCookie<Session>, oidc: Oidc | undefined) {
    this.#cluster = cluster;
    this.#cookie = cookie;
    this.#oidc = oidc;
  }

  async loginOf(request: FastifyRequest, reply: FastifyReply): Promise<Login> {
    const bearer = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (bearer !== undefined) {
      return { caller: await this.#tryToken(bearer, request), confirm: () => this.#confirm({ token: bearer }) };
    }
    const session = await this.#renewedSession(request, reply);
    const caller = 'token' in session ? await this.#holderOf(session.token) : { user: session.grant.user };
    const warning = 'grant' in session ? session.grant.warning : undefined;
    return { caller, warning, confirm: () => this.#confirm(session) };
  }

  async start(proof: Proof, request: FastifyRequest, reply: FastifyReply): Promise<void> {
    if ('token' in proof) await this.#tryToken(proof.token, request);
    await this.#keep({ ...proof, endsAt: Date.now() + SESSION_MS }, reply);
  }

  end(reply: FastifyReply): void {
    this.#cookie.clear(reply);
  }

  async #renewedSession(request: FastifyRequest, reply: FastifyReply): Promise<Session> {
    const session = await this.#cookie.read(request);
    if (session && 'token' in session) return session;
    if (!session || !this.#oidc) {
      throw new UserError('UNAUTHENTICATED', 'Log in, or send a Kubernetes token as "Authorization: Bearer TOKEN".');
    }
    if (Date.now() < session.grant.validUntil) return session;
    return this.#keep({ ...session, grant: await this.#oidc.refresh(session.grant) }, reply);
  }

  /** Returns the session as later requests will find it. */
  async #keep(whole: Session, reply: FastifyReply): Promise<Session> {
    const session = await this.#fitted(whole);
    if ('grant' in session && session.grant.warning) {
      reply.log.warn({ user: session.grant.user.name }, session.grant.warning);
    }
    if (!(await this.#cookie.fitsProxies(session))) {
      reply.log.warn('A login needs a cookie that may take the headers past 4 kB. See that proxies allow 16 kB.');
    }
    await this.#cookie.write(reply, session, new Date(session.endsAt));
    return session;
  }

  /** A directory may put a user in hundreds of groups, of which the cluster knows a few. */
  async #fitted(session: Session): Promise<Session> {
    if ('token' in session || (await this.#cookie.fitsProxies(session))) return session;
    return { ...session, grant: { ...session.grant, user: await this.#cluster.withBoundGroups(session.grant.user) } };
  }

  /** Ends a stream whose login has expired. A cookie can only be renewed when the client reconnects. */
  async #confirm(proof: Proof & { readonly endsAt?: number }): Promise<void> {
    const ends = [proof.endsAt, 'grant' in proof ? proof.grant.validUntil : undefined];
    if (ends.some((end) => end !== undefined && Date.now() > end)) {
      throw new UserError('UNAUTHENTICATED', 'Your login has expired.');
    }
    if ('token' in proof) await this.#holderOf(proof.token);
  }

  async #tryToken(token: string, { ip }: FastifyRequest): Promise<Caller> {
    const key = digestOf(token);
    if (this.#provenTokens.get(key)) return this.#holderOf(token);
    await this.#failures.spend(ip);
    const caller = await this.#holderOf(token);
    this.#provenTokens.set(key, true);
    await this.#failures.refund(ip);
    return caller;
  }

  async #holderOf(token: string): Promise<Caller> {
    const user = /^[!-~]+$/.test(token) ? await this.#cluster.identify(token) : undefined;
    if (!user) throw new UserError('UNAUTHENTICATED', 'The cluster does not accept this token. It may have expired.');
    return { user, token };
  }
}
