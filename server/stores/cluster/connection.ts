import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { AgentOptions, RequestOptions } from 'node:https';
import { checkServerIdentity } from 'node:tls';
import type { ClusterContext } from './kubeconfig.ts';
import { bareHost, proxyFromEnvironment } from './proxy.ts';

/** What a request needs to reach a server as somebody. The agent holds the TLS settings and any proxy. */
export interface Connection {
  readonly agent: Agent;
  readonly headers: OutgoingHttpHeaders;
}

export type KubeconfigUser = ClusterContext['user'];

/** What a plugin or a provider has given a user, as the kubeconfig's own fields. */
export interface Issued {
  readonly user: KubeconfigUser;
  /** In milliseconds since 1970. */
  readonly expiresAt: number;
}

/** Runs no exec plugin: what one has issued must be in `user` already. */
export async function connectionTo(
  { cluster, server }: Pick<ClusterContext, 'cluster' | 'server'>,
  user: KubeconfigUser = {},
): Promise<Connection> {
  // Imported here, as serving a folder does not need it.
  const { KubeConfig } = await import('@kubernetes/client-node');
  const url = new URL(server);
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      name: 'cluster',
      server,
      caData: cluster['certificate-authority-data'] ?? undefined,
      caFile: cluster['certificate-authority'] ?? undefined,
      skipTLSVerify: cluster['insecure-skip-tls-verify'] === true || url.protocol === 'http:',
      tlsServerName: cluster['tls-server-name'] ?? undefined,
      // kubectl always lets a SOCKS proxy resolve the name.
      proxyUrl: (cluster['proxy-url'] || proxyFromEnvironment(url))?.replace(/^socks5:/, 'socks5h:'),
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
      authProvider: user['auth-provider'] ?? undefined,
    },
  );
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const agent = Object.assign(options.agent as Agent & { options: AgentOptions }, { keepAlive: true });
  Object.assign(agent.options, trustOptions(cluster['tls-server-name'] || bareHost(url.hostname)));
  const basic = options.auth ? { Authorization: `Basic ${Buffer.from(options.auth).toString('base64')}` } : {};
  return { agent, headers: { ...basic, ...(options.headers as OutgoingHttpHeaders), ...impersonationHeaders(user) } };
}

function trustOptions(name: string): AgentOptions {
  return {
    // As in Go, a certificate that is trusted need not be a root.
    allowPartialTrustChain: true,
    // Through a SOCKS proxy, Node would check an address's certificate against "localhost".
    checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
  };
}

export function impersonationHeaders(user: KubeconfigUser): OutgoingHttpHeaders {
  const extra = Object.entries(user['as-user-extra'] ?? {});
  const headers: [string, readonly string[]][] = [
    ['Impersonate-User', user.as ? [user.as] : []],
    ['Impersonate-Uid', user['as-uid'] ? [user['as-uid']] : []],
    ['Impersonate-Group', user['as-groups'] ?? []],
    ...extra.map(([key, values]): [string, string[]] => [`Impersonate-Extra-${encodeURIComponent(key)}`, values]),
  ];
  // The API server reads a header as UTF-8, and Node sends one byte for each character.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  return Object.fromEntries(
    headers.flatMap(([name, values]) => (values.length > 0 ? [[name, values.map(asBytes)]] : [])),
  );
}
