// A kubeconfig's `auth-provider: oidc`. client-node's cannot refresh, and openid-client cannot be given the issuer's CA.
import { once } from 'node:events';
import { readFileSync, realpathSync } from 'node:fs';
import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { json } from 'node:stream/consumers';
import { decodeJwt } from 'jose/jwt/decode';
import { valueAt, withValueAt } from '../../../common/field.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { yamlValueOf } from '../../../common/yaml/read.ts';
import { reasonOf, replaceFile } from '../disk.ts';
import { connectionTo, type Issued } from './connection.ts';
import type { ClusterContext } from './kubeconfig.ts';

type Settings = Readonly<Record<string, string | undefined>>;

/** A token this close to its end might expire on the way. */
const MARGIN_MS = 10_000;
const TIMEOUT_MS = 30_000;

/** The kubeconfig's ID token, or a new one if that has expired. */
export async function idTokenOf(context: ClusterContext): Promise<Issued> {
  const settings = (context.user['auth-provider']?.config ?? {}) as Settings;
  const stored = issuedAs(settings['id-token']);
  if (stored.expiresAt > Date.now()) return stored;
  const tokens = await refreshed(settings);
  save(context, { ...settings, ...tokens });
  return issuedAs(tokens['id-token']);
}

function issuedAs(token = ''): Issued {
  try {
    return { user: { token }, expiresAt: (decodeJwt(token).exp ?? 0) * 1000 - MARGIN_MS };
  } catch {
    return { user: { token }, expiresAt: 0 };
  }
}

async function refreshed(settings: Settings): Promise<Settings> {
  const { 'idp-issuer-url': issuer, 'client-id': id = '', 'client-secret': secret, 'refresh-token': token } = settings;
  if (!issuer || !token) throw new Error('its ID token has expired, and it has no refresh token. Log in again.');
  const cluster = {
    'certificate-authority': settings['idp-certificate-authority'],
    'certificate-authority-data': settings['idp-certificate-authority-data'],
  };
  const agentFor = async (server: string): Promise<Agent> => (await connectionTo({ cluster, server })).agent;
  const discovery = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const metadata = await ask(discovery, await agentFor(discovery));
  const endpoint = valueAt(metadata, ['token_endpoint']);
  if (typeof endpoint !== 'string') throw new Error(`${issuer} names no token endpoint.`);

  const agent = await agentFor(endpoint);
  const form = { grant_type: 'refresh_token', refresh_token: token };
  const basic = secret && `${encodeURIComponent(id)}:${encodeURIComponent(secret)}`;
  // Providers differ in where they want the client's secret, so as with kubectl both places are tried.
  let answer = basic ? await ask(endpoint, agent, form, basic) : undefined;
  if (!valueAt(answer, ['id_token'])) {
    answer = await ask(endpoint, agent, { ...form, client_id: id, ...(secret && { client_secret: secret }) });
  }
  const [idToken, refreshToken, refusal] = ['id_token', 'refresh_token', 'error'].map((key) => valueAt(answer, [key]));
  if (typeof idToken !== 'string') {
    throw new Error(`${issuer} did not renew its ID token (${refusal ?? 'none was sent'}). Log in again.`);
  }
  return { 'id-token': idToken, 'refresh-token': typeof refreshToken === 'string' ? refreshToken : token };
}

/** The answer's JSON, whatever its status. */
async function ask(url: string, agent: Agent, form?: Record<string, string>, auth?: string): Promise<unknown> {
  const send = url.startsWith('https:') ? httpsRequest : httpRequest;
  const headers = { accept: 'application/json', ...(form && { 'content-type': 'application/x-www-form-urlencoded' }) };
  const options = { method: form ? 'POST' : 'GET', agent, auth, headers, signal: AbortSignal.timeout(TIMEOUT_MS) };
  // An error after the response has begun also ends the response.
  const outgoing = send(url, options).on('error', () => {});
  const [response] = await once(outgoing.end(form && `${new URLSearchParams(form)}`), 'response').catch(
    (error: Error) => {
      throw new Error(`${url} cannot be reached: ${error.message}.`);
    },
  );
  return json(response as IncomingMessage).catch(() => undefined);
}

/** A provider may take each refresh token only once, so kubectl must find the new one in the file. */
function save({ userFile = '', userName }: ClusterContext, settings: Settings): void {
  try {
    const text = readFileSync(userFile, 'utf8');
    const config = yamlValueOf(text);
    const index = (valueAt(config, ['users']) as { name: string }[]).findIndex(({ name }) => name === userName);
    const renewed = withValueAt(config, ['users', index, 'user', 'auth-provider', 'config'], settings);
    replaceFile(realpathSync(userFile), Buffer.from(patchYaml(text, renewed)));
  } catch (error) {
    throw new Error(`its renewed tokens cannot be saved in ${userFile}: ${reasonOf(error)}.`);
  }
}
