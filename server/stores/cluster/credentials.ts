import { readFile } from 'node:fs/promises';
import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { UserError } from '../../../common/errors.ts';
import { type ClusterContext, type KubeconfigSource, loadContext } from './kubeconfig.ts';

/** What a request needs to reach the API server as somebody. The agent holds the TLS settings and any proxy. */
export interface Connection {
  readonly agent: Agent;
  readonly headers: OutgoingHttpHeaders;
}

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
  /** Kept between connections, as it remembers an exec plugin's token until that expires. */
  #config: KubeConfig | undefined;
  #current: { readonly connection: Connection; readonly madeAt: number } | undefined;
  #pending: Promise<Connection> | undefined;
  #anonymous: Agent | undefined;

  constructor(source: KubeconfigSource, context: ClusterContext) {
    this.#source = source;
    this.#context = context;
    this.server = context.server;
  }

  async connection(): Promise<Connection> {
    if (this.#current && Date.now() - this.#current.madeAt < REUSE_FOR_MS) return this.#current.connection;
    this.#pending ??= this.#connect().finally(() => {
      this.#pending = undefined;
    });
    return this.#pending;
  }

  renew(refused: Connection): boolean {
    if (this.#current?.connection !== refused) return true;
    if (Date.now() - this.#current.madeAt < RENEW_AFTER_MS) return false;
    this.#current = undefined;
    this.#config = undefined;
    return true;
  }

  /** For requests that bring a token of their own: our client certificate would take precedence over it. */
  async anonymousAgent(): Promise<Agent> {
    this.#anonymous ??= (await connectWith(await clientNodeConfig({ ...this.#context, user: {} }))).agent;
    return this.#anonymous;
  }

  async #connect(): Promise<Connection> {
    try {
      if (!this.#config) await this.#reloadContext();
      const context = this.#context;
      // As with kubectl, credentials are not sent in the clear.
      const user = context.server.startsWith('https:') ? context.user : {};
      this.#config ??= await clientNodeConfig({ ...context, user });
      const { agent, headers } = await connectWith(this.#config);
      if (user.tokenFile) headers.Authorization = `Bearer ${(await readFile(user.tokenFile, 'utf8')).trim()}`;
      if (user['as-groups']?.length) headers['Impersonate-Group'] = user['as-groups'];
      // The cluster's CA may have been rotated too.
      this.#anonymous = undefined;
      this.#current = { connection: { agent, headers }, madeAt: Date.now() };
      return this.#current.connection;
    } catch (error) {
      this.#config = undefined;
      throw new UserError('UNAVAILABLE', explainFailure(this.#context, error as NodeJS.ErrnoException));
    }
  }

  async #reloadContext(): Promise<void> {
    const latest = await loadContext(this.#source, this.#context.name).catch(() => undefined);
    // A context that now points elsewhere is another cluster, whose credentials this one must not see.
    if (latest?.server === this.server) this.#context = latest;
  }
}

async function connectWith(config: KubeConfig): Promise<Connection> {
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const basic = options.auth ? { Authorization: `Basic ${Buffer.from(options.auth).toString('base64')}` } : {};
  const agent = Object.assign(options.agent as Agent, { keepAlive: true });
  return { agent, headers: { ...basic, ...(options.headers as OutgoingHttpHeaders) } };
}

async function clientNodeConfig(context: ClusterContext): Promise<KubeConfig> {
  // Imported here, as serving a folder does not need it.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const { cluster, server, user } = context;
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      name: 'cluster',
      server,
      caData: cluster['certificate-authority-data'] ?? undefined,
      caFile: cluster['certificate-authority'] ?? undefined,
      skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || server.startsWith('http:'),
      tlsServerName: cluster['tls-server-name'] ?? undefined,
      proxyUrl: cluster['proxy-url'] ?? undefined,
    },
    {
      name: 'user',
      token: user.token?.trim(),
      username: user.username ?? undefined,
      password: user.password ?? undefined,
      certData: user['client-certificate-data'] ?? undefined,
      certFile: user['client-certificate'] ?? undefined,
      keyData: user['client-key-data'] ?? undefined,
      keyFile: user['client-key'] ?? undefined,
      impersonateUser: user.as || undefined,
      authProvider: user['auth-provider'],
      exec: user.exec && { ...user.exec, args: user.exec.args ?? [], env: execEnvironment(context) },
    },
  );
  return config;
}

/** client-node leaves out KUBERNETES_EXEC_INFO, which plugins read to learn the version to answer in. */
function execEnvironment({ cluster, server, user: { exec } }: ClusterContext): { name: string; value: string }[] {
  const spec = { interactive: false, ...(exec?.provideClusterInfo && { cluster: { ...cluster, server } }) };
  const info = { apiVersion: exec?.apiVersion, kind: 'ExecCredential', spec };
  return [...(exec?.env ?? []), { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify(info) }];
}

function explainFailure({ name, user: { exec } }: ClusterContext, error: NodeJS.ErrnoException): string {
  const lead = `The credentials of the context "${name}" cannot be had`;
  if (error.syscall === 'open') return `${lead}: ${error.path} cannot be read (${error.code}).`;
  if (!exec) return `${lead}: ${error.message}`;
  if (error.code === 'ENOENT') return `${lead}: ${exec.command} was not found. ${exec.installHint ?? ''}`.trim();
  // A parser's error would quote the output, which may be a token.
  if (error instanceof SyntaxError || error instanceof TypeError) {
    return `${lead}: ${exec.command} did not print an ExecCredential.`;
  }
  return `${lead}: ${exec.command} failed. ${error.message.trim().split('\n').at(-1)}`.trim();
}
