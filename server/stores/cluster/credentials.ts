import { readFile } from 'node:fs/promises';
import type { Agent } from 'node:http';
import { UserError } from '../../../common/errors.ts';
import { type Connection, connectionTo, type Issued, type KubeconfigUser } from './connection.ts';
import { runPlugin } from './exec-plugin.ts';
import { type ClusterContext, type KubeconfigSource, loadContext } from './kubeconfig.ts';
import { idTokenOf } from './oidc-provider.ts';

export interface Credentials {
  readonly server: string;
  connection(): Promise<Connection>;
  /** After a 401. Returns whether asking for a connection again could give a better one. */
  renew(refused: Connection): boolean;
}

/** Token files are rotated, and tokens expire. */
const REUSE_FOR_MS = 60_000;
/** When many requests are refused at once, an exec plugin must not run for each. */
const RENEW_AFTER_MS = 1_000;

/** A kubeconfig's context. Its files are read again, and its exec plugin is run again, when the server refuses it. */
export class KubeconfigCredentials implements Credentials {
  readonly server: string;
  readonly #source: KubeconfigSource;
  #context: ClusterContext;
  readonly #closing = new AbortController();
  /** Kept between connections until it expires or is refused, as getting another may mean a login. */
  #issued: Issued | undefined;
  #current: { readonly connection: Connection; readonly madeAt: number } | undefined;
  #pending: Promise<Connection> | undefined;
  #anonymous: Agent | undefined;

  constructor(source: KubeconfigSource, context: ClusterContext) {
    this.#source = source;
    this.#context = context;
    this.server = context.server;
  }

  async connection(): Promise<Connection> {
    const validUntil = Math.min((this.#current?.madeAt ?? 0) + REUSE_FOR_MS, this.#issued?.expiresAt ?? Infinity);
    if (this.#current && Date.now() < validUntil) return this.#current.connection;
    this.#pending ??= this.#connect().finally(() => {
      this.#pending = undefined;
    });
    return this.#pending;
  }

  renew(refused: Connection): boolean {
    if (this.#current?.connection !== refused) return true;
    if (Date.now() - this.#current.madeAt < RENEW_AFTER_MS) return false;
    this.#current = undefined;
    this.#issued = undefined;
    return true;
  }

  /** For requests that bring a token of their own: our client certificate would take precedence over it. */
  async anonymousAgent(): Promise<Agent> {
    this.#anonymous ??= (await connectionTo(this.#context)).agent;
    return this.#anonymous;
  }

  /** Ends a plugin that is still waiting for a login. */
  close(): void {
    this.#closing.abort();
  }

  async #connect(): Promise<Connection> {
    try {
      // A token that has been issued must stay with the user whom it was issued to.
      if (Date.now() >= (this.#issued?.expiresAt ?? 0)) await this.#reloadContext();
      // As with kubectl, credentials are not sent in the clear.
      const user = this.server.startsWith('https:') ? await this.#userWithProof() : {};
      const connection = await connectionTo(this.#context, user);
      // The cluster's CA may have been rotated too.
      this.#anonymous = undefined;
      this.#current = { connection, madeAt: Date.now() };
      return connection;
    } catch (error) {
      const { syscall, path, code, message } = error as NodeJS.ErrnoException;
      const cause = syscall === 'open' ? `${path} cannot be read (${code}).` : message;
      throw new UserError(
        'UNAVAILABLE',
        `The credentials of the context "${this.#context.name}" cannot be had: ${cause}`,
      );
    }
  }

  /** The kubeconfig's user, with the token or certificate that its file, provider or plugin stands for. */
  async #userWithProof(): Promise<KubeconfigUser> {
    const { user } = this.#context;
    if (user.tokenFile) return { ...user, token: await tokenIn(user.tokenFile, user.token) };
    if (Date.now() >= (this.#issued?.expiresAt ?? 0))
      this.#issued = await issueFor(this.#context, this.#closing.signal);
    return this.#issued ? { ...user, 'auth-provider': undefined, ...this.#issued.user } : user;
  }

  async #reloadContext(): Promise<void> {
    const latest = await loadContext(this.#source, this.#context.name).catch(() => undefined);
    // A context that now points elsewhere is another cluster, whose credentials this one must not see.
    if (latest?.server === this.server) this.#context = latest;
  }
}

/** As with kubectl, the kubeconfig's own token stands in for a file that is missing or empty. */
async function tokenIn(file: string, fallback: KubeconfigUser['token']): Promise<KubeconfigUser['token']> {
  try {
    return (await readFile(file, 'utf8')).trim() || fallback;
  } catch (error) {
    if (fallback) return fallback;
    throw error;
  }
}

async function issueFor(context: ClusterContext, signal: AbortSignal): Promise<Issued | undefined> {
  const { user } = context;
  if (user['auth-provider']?.name === 'oidc') return idTokenOf(context);
  // kubectl runs no plugin for a user who has credentials already.
  const hasProof = user.token || user.username || user['client-certificate'] || user['client-certificate-data'];
  return user.exec && !hasProof ? runPlugin(user.exec, context, signal) : undefined;
}
